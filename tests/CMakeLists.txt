find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# The library, with the headers of the layers from api up.
add_library(gloam_internals INTERFACE)
target_link_libraries(gloam_internals INTERFACE gloam::gloam gloam_editor)

# One program a folder, run as one CTest test so that its cases share a device.
function(gloam_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${test_SOURCES})
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE ${test_LIBRARIES} GTest::gtest GTest::gmock GTest::gtest_main)
    gloam_warnings(${name}_tests)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

foreach(folder
        core scene io assimp animation physics navigation graph render gi fog sky cloth decals particles terrain
        vegetation water post textures level script flow sample export editor window soak cli docs lighting setup)
    add_subdirectory(${folder})
endforeach()

add_subdirectory(measure)
