gloam_layer(builtin
    SOURCES building.cpp noise.cpp painting.cpp
    PUBLIC gloam_api)
