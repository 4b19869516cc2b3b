find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua>=5.5)

gloam_layer(script
    SOURCES
        animation_natives.cpp behaviour_loading.cpp behaviours.cpp budget.cpp call.cpp canvas.cpp canvas_atlas.cpp
        canvas_picture.cpp entity_natives.cpp expiry.cpp field_natives.cpp files.cpp flow_natives.cpp game.cpp
        game_natives.cpp game_state.cpp glides.cpp heap.cpp hud.cpp hud_natives.cpp media.cpp menu_drawing.cpp
        menu_natives.cpp menus.cpp navigation_natives.cpp outdoor_natives.cpp pattern.cpp physics_natives.cpp
        playthrough.cpp playthrough_options.cpp properties.cpp records.cpp sandbox.cpp sound_natives.cpp soundtrack.cpp
        standard_natives.cpp store.cpp vector_natives.cpp
    PUBLIC gloam_level
    PRIVATE
        gloam_animation gloam_io gloam_navigation gloam_physics gloam_ui imgui::imgui
        nlohmann_json::nlohmann_json PkgConfig::lua)

gloam_embed_text(gloam_script ROOT ${CMAKE_CURRENT_SOURCE_DIR} FILES ai.lua flow.lua library.lua standard.lua
    HEADER script/lua_files.h TYPE gloam::EmbeddedFile NAME gloam::script::lua_files)
