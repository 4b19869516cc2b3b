gloam_test(terrain
    SOURCES drawing_test.cpp grass_test.cpp shaping_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_io)
