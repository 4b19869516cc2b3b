find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)

gloam_test(editor
    SOURCES session_test.cpp tools_test.cpp
    LIBRARIES gloam_internals gloam_render imgui::imgui nlohmann_json::nlohmann_json)
target_compile_definitions(editor_tests PRIVATE GLOAM_SAMPLES="${PROJECT_SOURCE_DIR}/sample")
