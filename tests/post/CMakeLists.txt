gloam_test(post
    SOURCES antialiasing_test.cpp color_test.cpp lens_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_io)
