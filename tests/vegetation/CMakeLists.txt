gloam_test(vegetation
    SOURCES plants_test.cpp scatter_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_scene)
