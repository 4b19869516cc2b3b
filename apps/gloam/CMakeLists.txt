find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(gloam_program
    arguments.cpp
    bake.cpp
    bench.cpp
    camera_options.cpp
    clip_player.cpp
    compare.cpp
    difference.cpp
    edit.cpp
    export.cpp
    file_watch.cpp
    info.cpp
    main.cpp
    monitor.cpp
    outputs.cpp
    play.cpp
    progress.cpp
    render.cpp
    scene_options.cpp
    settings.cpp
    signals.cpp
    values.cpp
    view.cpp
    view_camera.cpp
    view_loader.cpp
    view_panels.cpp)
set_target_properties(gloam_program PROPERTIES OUTPUT_NAME gloam)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS GLOAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gloam_program
    PRIVATE gloam::gloam gloam_bench gloam_demo CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
gloam_warnings(gloam_program)
