find_package(EnTT REQUIRED)
find_package(meshoptimizer REQUIRED)

gloam_layer(scene
    SOURCES
        bc7.cpp mipmaps.cpp
        deviation.cpp levels.cpp mesh_cache.cpp stamp.cpp surface.cpp triangle_tree.cpp
        camera.cpp clip.cpp closedness.cpp cone_map.cpp decals.cpp decal_marks.cpp deformation.cpp geometry.cpp image_check.cpp material.cpp
        mesh.cpp meshlets.cpp pose_bounds.cpp rigs.cpp shader.cpp shapes.cpp subdivision.cpp tangent_space.cpp
        texture.cpp vertices.cpp world.cpp
        water/basin.cpp
        cloth/drape.cpp cloth/drapery.cpp cloth/obstacles.cpp cloth/pattern.cpp cloth/springs.cpp cloth/tethers.cpp
        cloth/weave.cpp wind.cpp
        terrain/grid.cpp terrain/height_field.cpp terrain/noise.cpp terrain/paint_map.cpp terrain/terrain.cpp
        particles/components.cpp particles/schedule.cpp particles/swarm.cpp particles/swarms.cpp
        vegetation/broadleaf.cpp vegetation/growth.cpp vegetation/leaf_textures.cpp vegetation/plant.cpp
        vegetation/plant_levels.cpp vegetation/rind_textures.cpp vegetation/rock.cpp vegetation/sites.cpp
        vegetation/tree.cpp vegetation/whorled.cpp
        terrain/tracks.cpp
    PUBLIC gloam_core
    PRIVATE EnTT::EnTT meshoptimizer::meshoptimizer)

# Unoptimised, these would keep a debug build waiting for minutes on each texture and large mesh.
if(NOT MSVC)
    set_source_files_properties(bc7.cpp deviation.cpp mipmaps.cpp stamp.cpp surface.cpp triangle_tree.cpp
        terrain/noise.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()
