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
    new.cpp
    outputs.cpp
    play.cpp
    progress.cpp
    reference.cpp
    render.cpp
    scene_options.cpp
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

set(sample ${PROJECT_SOURCE_DIR}/sample)
file(GLOB starter RELATIVE ${sample} CONFIGURE_DEPENDS ${sample}/starter.gloam ${sample}/library/*.gloam
    ${sample}/library/*.lua)
gloam_embed_text(gloam_program ROOT ${sample} FILES ${starter}
    HEADER ${CMAKE_CURRENT_SOURCE_DIR}/starter.h TYPE gloam::cli::StarterFile NAME gloam::cli::starter_files)
