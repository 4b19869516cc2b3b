gloam_test(scene
    SOURCES geometry_test.cpp material_test.cpp mesh_test.cpp
    LIBRARIES gloam_scene rapidcheck)
