gloam_test(gi
    SOURCES
        baked_test.cpp changes_test.cpp covers_test.cpp extensions_test.cpp light_test.cpp reflections_test.cpp
        rooms.cpp
        stamps_test.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_io)
set_property(SOURCE extensions_test.cpp
    PROPERTY COMPILE_DEFINITIONS GLOAM_EXAMPLE_EXTENSIONS="${PROJECT_SOURCE_DIR}/examples/extensions")
