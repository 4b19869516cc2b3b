gloam_test(cloth
    SOURCES drawing_test.cpp motion_test.cpp tailor.cpp ../render/stage.cpp
    LIBRARIES gloam::gloam gloam_animation gloam_render)
