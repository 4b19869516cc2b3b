gloam_test(input
    SOURCES camera_controls_test.cpp input_test.cpp
    LIBRARIES gloam_internals gloam_platform glfw)

# These start an X server of their own, and play its user through XCB.
if(UNIX)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb xcb-xtest)
    gloam_test(window
        SOURCES desktop.cpp on_screen.cpp panel_test.cpp process.cpp swapchain_test.cpp window_test.cpp
        LIBRARIES gloam_internals gloam_platform PkgConfig::xcb)
    target_compile_definitions(window_tests PRIVATE GLOAM_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
    if(TARGET gloam_program)
        target_sources(window_tests PRIVATE editor_test.cpp play_test.cpp viewer_test.cpp)
        add_dependencies(window_tests gloam_program)
        set_property(SOURCE editor_test.cpp play_test.cpp viewer_test.cpp PROPERTY COMPILE_DEFINITIONS
            GLOAM_PROGRAM="$<TARGET_FILE:gloam_program>")

        target_sources(window_tests PRIVATE examples_test.cpp)
        target_link_libraries(window_tests PRIVATE example_scenes)
        add_dependencies(window_tests hello play ship sound still third_person tour)
        set_property(SOURCE examples_test.cpp PROPERTY COMPILE_DEFINITIONS
            GLOAM_PROGRAMS_FOLDER="$<TARGET_FILE_DIR:hello>")
    endif()
endif()
