gloam_test(water
    SOURCES drawing_test.cpp floating_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals)
