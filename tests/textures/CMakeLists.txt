gloam_test(textures
    SOURCES compression_test.cpp store_test.cpp
    LIBRARIES gloam::gloam gloam_io)
