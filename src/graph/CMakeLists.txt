gloam_layer(graph
    SOURCES barriers.cpp constants.cpp graph.cpp pass.cpp resources.cpp timers.cpp
    PUBLIC gloam_gpu)
