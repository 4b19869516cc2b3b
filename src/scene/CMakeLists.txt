find_package(EnTT REQUIRED)
find_package(meshoptimizer REQUIRED)

gloam_layer(scene
    SOURCES
        camera.cpp clip.cpp closedness.cpp deformation.cpp geometry.cpp image_check.cpp material.cpp mesh.cpp
        meshlets.cpp pose_bounds.cpp rigs.cpp shapes.cpp tangent_space.cpp texture.cpp vertices.cpp world.cpp
    PUBLIC gloam_core
    PRIVATE EnTT::EnTT meshoptimizer::meshoptimizer)
