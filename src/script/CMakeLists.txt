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
        gloam_animation gloam_io gloam_navigation gloam_physics gloam_render gloam_ui imgui::imgui
        nlohmann_json::nlohmann_json PkgConfig::lua)

foreach(part standard flow library ai)
    file(READ ${part}.lua ${part}_text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part}.lua)
endforeach()
configure_file(library_text.h.in generated/script/library_text.h @ONLY)
configure_file(ai_text.h.in generated/script/ai_text.h @ONLY)
target_include_directories(gloam_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
