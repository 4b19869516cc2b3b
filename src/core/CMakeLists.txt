find_package(fmt REQUIRED)
find_package(Taskflow REQUIRED)

gloam_layer(core
    SOURCES files.cpp jobs.cpp log.cpp reflect.cpp settings.cpp text.cpp
    PUBLIC fmt::fmt
    PRIVATE Taskflow::Taskflow)
