gloam_test(textures
    SOURCES compression_test.cpp store_test.cpp
    LIBRARIES gloam_internals gloam_io)
