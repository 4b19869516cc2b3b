find_package(fmt REQUIRED)
find_package(Taskflow REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

gloam_layer(core
    SOURCES cache.cpp digest.cpp files.cpp jobs.cpp log.cpp reflect.cpp settings.cpp text.cpp
    PUBLIC fmt::fmt
    PRIVATE PkgConfig::sodium Taskflow::Taskflow)
