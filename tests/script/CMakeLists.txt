find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua>=5.5)

gloam_test(script
    SOURCES behaviour_test.cpp library_test.cpp playing.cpp sandbox_test.cpp
    LIBRARIES gloam_internals nlohmann_json::nlohmann_json PkgConfig::lua)
