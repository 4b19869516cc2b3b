find_package(nlohmann_json REQUIRED)

gloam_test(export
    SOURCES assets_test.cpp pack_test.cpp
    LIBRARIES gloam::gloam gloam_export nlohmann_json::nlohmann_json rapidcheck)
