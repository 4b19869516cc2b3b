gloam_test(animation
    SOURCES animator_test.cpp sampling_test.cpp
    LIBRARIES gloam_animation)

gloam_test(animated_model
    SOURCES model_test.cpp
    LIBRARIES gloam::gloam)
