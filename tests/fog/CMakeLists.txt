gloam_test(fog
    SOURCES light_test.cpp medium_test.cpp ../gi/rooms.cpp ../render/stage.cpp
    LIBRARIES gloam_internals)
set_property(SOURCE light_test.cpp PROPERTY COMPILE_DEFINITIONS GLOAM_SCENES="${PROJECT_SOURCE_DIR}/lighting/scenes")
