gloam_test(decals
    SOURCES decals_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals)
