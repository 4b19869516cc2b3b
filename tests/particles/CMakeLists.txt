gloam_test(particles
    SOURCES drawing_test.cpp motion_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_animation gloam_bench gloam_demo gloam_render)
