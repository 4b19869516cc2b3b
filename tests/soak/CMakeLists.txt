gloam_test(soak
    SOURCES cast.cpp frames.cpp nan_test.cpp pipelines_test.cpp soak_test.cpp trials.cpp workshop.cpp
    LIBRARIES gloam_builtin gloam_animation gloam_render)
target_compile_definitions(soak_tests PRIVATE GLOAM_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")

if(UNIX AND TARGET gloam_program)
    find_package(Vulkan REQUIRED)
    add_library(gloam_fault_layer MODULE fault_layer.cpp)
    target_link_libraries(gloam_fault_layer PRIVATE Vulkan::Headers)
    gloam_warnings(gloam_fault_layer)

    find_package(PkgConfig REQUIRED)
    pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb xcb-xtest)
    gloam_test(faults
        SOURCES faults_test.cpp ../window/desktop.cpp ../window/process.cpp
        LIBRARIES gloam::gloam PkgConfig::xcb)
    add_dependencies(faults_tests gloam_fault_layer gloam_program)
    target_compile_definitions(faults_tests PRIVATE
        GLOAM_FAULT_LAYER="$<TARGET_FILE:gloam_fault_layer>"
        GLOAM_PROGRAM="$<TARGET_FILE:gloam_program>"
        GLOAM_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
endif()
