gloam_layer(builtin
    SOURCES
        building.cpp ground.cpp kit.cpp mannequin.cpp mannequin_body.cpp mannequin_clips.cpp mannequin_pose.cpp
        mannequin_shell.cpp noise.cpp painting.cpp
    PUBLIC gloam_api)
