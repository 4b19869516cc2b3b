gloam_layer(navigation
    SOURCES
        avoidance.cpp columns.cpp crowd.cpp crowd_step.cpp floors.cpp picture.cpp search.cpp senses.cpp
        smoothing.cpp solids.cpp surface.cpp tile.cpp traveller.cpp walking.cpp
    PUBLIC gloam_physics)
