gloam_layer(animation
    SOURCES animator.cpp binding.cpp sampling.cpp
    PUBLIC gloam_scene)
