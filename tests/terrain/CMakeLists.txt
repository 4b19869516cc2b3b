gloam_test(terrain
    SOURCES shaping_test.cpp
    LIBRARIES gloam::gloam gloam_io)
