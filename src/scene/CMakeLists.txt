find_package(EnTT REQUIRED)
find_package(meshoptimizer REQUIRED)

gloam_layer(scene
    SOURCES
        bc7.cpp camera.cpp clip.cpp closedness.cpp cone_map.cpp decal_marks.cpp decals.cpp deformation.cpp deviation.cpp
        geometry.cpp image_check.cpp levels.cpp material.cpp mesh.cpp mesh_cache.cpp meshlets.cpp mipmaps.cpp
        pose_bounds.cpp rigs.cpp shader.cpp shapes.cpp sky_clock.cpp stamp.cpp subdivision.cpp surface.cpp
        tangent_space.cpp texture.cpp triangle_tree.cpp vertices.cpp wind.cpp world.cpp world_branches.cpp
        world_components.cpp world_poses.cpp
        cloth/drape.cpp cloth/drapery.cpp cloth/obstacles.cpp cloth/pattern.cpp cloth/springs.cpp cloth/tethers.cpp
        cloth/weave.cpp
        particles/components.cpp particles/schedule.cpp particles/swarm.cpp particles/swarms.cpp
        terrain/grid.cpp terrain/height_field.cpp terrain/noise.cpp terrain/paint_map.cpp terrain/terrain.cpp
        terrain/tracks.cpp
        vegetation/broadleaf.cpp vegetation/growth.cpp vegetation/leaf_textures.cpp vegetation/plant.cpp
        vegetation/plant_levels.cpp vegetation/rind_textures.cpp vegetation/rock.cpp vegetation/sites.cpp
        vegetation/tree.cpp vegetation/whorled.cpp
        water/basin.cpp
    PUBLIC gloam_core
    PRIVATE EnTT::EnTT meshoptimizer::meshoptimizer)

# Unoptimised, these would keep a debug build waiting for minutes on each texture and large mesh.
if(NOT MSVC)
    set_source_files_properties(bc7.cpp deviation.cpp mipmaps.cpp stamp.cpp surface.cpp triangle_tree.cpp
        terrain/noise.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()
