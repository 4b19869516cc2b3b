gloam_test(scene
    SOURCES
        cache_test.cpp deformation_test.cpp geometry_test.cpp levels_test.cpp
        material_test.cpp mesh_test.cpp sky_clock_test.cpp world_test.cpp
    LIBRARIES gloam_scene rapidcheck)
