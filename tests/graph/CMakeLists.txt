gloam_test(graph
    SOURCES barriers_test.cpp graph_test.cpp
    LIBRARIES gloam_graph rapidcheck)
gloam_shaders(graph_tests step.comp)
