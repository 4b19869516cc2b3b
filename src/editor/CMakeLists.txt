find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)

gloam_layer(editor
    SOURCES
        brush_tool.cpp build_tool.cpp catalog.cpp editor.cpp edits.cpp gizmo.cpp highlight.cpp journal.cpp
        portraits.cpp preferences.cpp rays.cpp ready_made.cpp rows.cpp scripts.cpp select_tool.cpp session.cpp
        session_files.cpp sheet.cpp sketch.cpp surface_view.cpp things.cpp tree.cpp view.cpp workbench.cpp
        panels/command_list.cpp panels/commands.cpp panels/controls.cpp panels/icons.cpp panels/inspector.cpp
        panels/interface.cpp panels/look.cpp panels/outliner.cpp panels/picker.cpp panels/row_controls.cpp
        panels/shelf.cpp panels/tool_bars.cpp panels/viewport.cpp
    PUBLIC gloam_script
    PRIVATE gloam_io gloam_render gloam_ui imgui::imgui nlohmann_json::nlohmann_json)
