find_package(fmt REQUIRED)
find_package(Taskflow REQUIRED)

gloam_layer(core
    SOURCES jobs.cpp log.cpp
    PUBLIC fmt::fmt
    PRIVATE Taskflow::Taskflow)
