gloam_test(render
    SOURCES
        camera_test.cpp deform_test.cpp editing_test.cpp lamp_shadows_test.cpp layers_test.cpp lighting_test.cpp
        lod_test.cpp material_test.cpp motion_test.cpp occlusion_test.cpp panorama_test.cpp parallax_test.cpp
        raster_test.cpp scene_test.cpp see_through_test.cpp shadows_test.cpp stage.cpp user_material_test.cpp
    LIBRARIES gloam_internals gloam_render)
set_property(SOURCE user_material_test.cpp
    PROPERTY COMPILE_DEFINITIONS GLOAM_EXAMPLE_MATERIALS="${PROJECT_SOURCE_DIR}/examples/materials")
