find_package(nlohmann_json REQUIRED)

gloam_test(level
    SOURCES builtin_test.cpp editing_test.cpp reading_test.cpp saving_test.cpp
    LIBRARIES gloam_internals gloam_scene nlohmann_json::nlohmann_json)
