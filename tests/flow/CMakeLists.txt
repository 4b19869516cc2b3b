find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

gloam_test(flow
    SOURCES flow_test.cpp menu_test.cpp sound_test.cpp ../script/playing.cpp
    LIBRARIES gloam_internals PkgConfig::sndfile)
target_compile_definitions(flow_tests PRIVATE GLOAM_FONTS="${GLOAM_FONTS}")
