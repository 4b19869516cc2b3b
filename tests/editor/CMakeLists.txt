find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)

set(libraries gloam::gloam gloam_render imgui::imgui nlohmann_json::nlohmann_json)
gloam_test(editor SOURCES session_test.cpp tools_test.cpp LIBRARIES ${libraries})
target_compile_definitions(editor_tests PRIVATE GLOAM_SAMPLES="${PROJECT_SOURCE_DIR}/sample")

# It measures, and is no test.
add_executable(editor_bench bench.cpp)
target_include_directories(editor_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(editor_bench PRIVATE ${libraries})
gloam_warnings(editor_bench)
