gloam_test(gi
    SOURCES baked_test.cpp changes_test.cpp light_test.cpp reflections_test.cpp rooms.cpp ../render/stage.cpp
    LIBRARIES gloam::gloam gloam_io)
