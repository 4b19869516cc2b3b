gloam_test(sky
    SOURCES atmosphere_test.cpp clouds_test.cpp history_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_render)
