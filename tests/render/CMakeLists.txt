gloam_test(render
    SOURCES
        camera_test.cpp deform_test.cpp editing_test.cpp layers_test.cpp lighting_test.cpp material_test.cpp
        panorama_test.cpp raster_test.cpp scene_test.cpp see_through_test.cpp shadows_test.cpp stage.cpp
    LIBRARIES gloam::gloam gloam_render)
