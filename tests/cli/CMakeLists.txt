gloam_test(bench
    SOURCES bench_scenes_test.cpp
    LIBRARIES gloam_bench)

# These start the program through a POSIX shell.
if(UNIX)
    find_package(nlohmann_json REQUIRED)
    gloam_test(cli
        SOURCES
            animation_test.cpp bake_test.cpp bench_test.cpp cache_test.cpp compare_test.cpp export_test.cpp
            info_test.cpp
            material_test.cpp play_test.cpp program.cpp render_test.cpp usage_test.cpp
        LIBRARIES gloam_internals nlohmann_json::nlohmann_json)
    add_dependencies(cli_tests gloam_program)
    set_property(SOURCE program.cpp PROPERTY COMPILE_DEFINITIONS
        GLOAM_PROGRAM="$<TARGET_FILE:gloam_program>"
        GLOAM_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache"
        GLOAM_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endif()
