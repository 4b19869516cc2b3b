find_package(PkgConfig REQUIRED)
pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET shaderc)

gloam_layer(render
    SOURCES
        frame.cpp
        antialiasing/antialiasing.cpp
        cloth/buffers.cpp cloth/solver.cpp
        common/aside.cpp common/frame_context.cpp common/lighting.cpp common/sky_images.cpp common/viewpoint.cpp
        debug/debug_view.cpp
        decals/decals.cpp
        guides/floor_grid.cpp
        deform/deform.cpp
        extensions/passes.cpp
        focus/focus.cpp
        fog/fog.cpp
        gi/bake.cpp gi/faces.cpp gi/gather.cpp gi/propagation.cpp gi/reflections.cpp gi/solver.cpp
        grass/meadows.cpp grass/patches.cpp
        lighting/lighting.cpp
        material/compiler.cpp
        motion/motion.cpp
        particles/looks.cpp particles/particles.cpp particles/simulation.cpp particles/systems.cpp
        post/average.cpp post/bloom.cpp post/colors.cpp post/exposure.cpp post/finish.cpp post/flare.cpp post/lut.cpp
        probes/probes.cpp
        raster/capacity.cpp raster/job.cpp raster/pyramid.cpp raster/raster.cpp
        resolve/resolve.cpp
        scene/assets.cpp scene/gpu_scene.cpp scene/instance_table.cpp scene/light_table.cpp scene/material_record.cpp
        scene/material_table.cpp scene/mesh_asset.cpp scene/patch.cpp scene/posed_mesh.cpp
        scene/block_cache.cpp scene/generated.cpp scene/texture_store.cpp
        shadows/atlas.cpp shadows/cascades.cpp shadows/lamp_faces.cpp shadows/lamp_plan.cpp shadows/lamps.cpp
        shadows/outline.cpp shadows/suns.cpp
        sky/air.cpp sky/atmosphere.cpp sky/blur.cpp sky/clouds.cpp sky/day.cpp sky/live_sky.cpp sky/stage.cpp
        sky/panorama.cpp sky/sky.cpp sky/sun.cpp
        terrain/grid_image.cpp terrain/relief.cpp terrain/terrain_asset.cpp terrain/terrains.cpp
        transparency/transparency.cpp
        voxels/voxeliser.cpp voxels/windows.cpp
        water/mirror.cpp water/water.cpp water/waters.cpp
        programs.cpp
    PUBLIC gloam_graph gloam_scene
    PRIVATE PkgConfig::shaderc)

gloam_shader_sources(gloam_render)

gloam_shaders(gloam_render
    antialiasing/blend_edges.comp antialiasing/blend_with_past.comp antialiasing/enlarge.comp
    antialiasing/find_edges.comp antialiasing/weigh_edges.comp
    cloth/carry_masses.comp cloth/feel_air.comp cloth/move_masses.comp cloth/pull_springs.comp cloth/shape_cloth.comp
    debug/debug_view.comp debug/show_shadow_maps.comp debug/show_voxels.comp
    decals/apply_decals.comp decals/apply_decals.comp+LAYERED decals/bin_decals.comp decals/cover_with_decals.comp
    guides/floor_grid.comp
    deform/bound_meshlets.comp deform/move_vertices.comp
    focus/apply_focus.comp focus/find_focus.comp focus/gather_bokeh.comp focus/measure_blur.comp
    fog/apply_fog.comp fog/gather_air.comp fog/measure_columns.comp fog/sum_air.comp
    fog/light_air.comp fog/light_air.comp+LAMP_SHADOWS fog/light_air.comp+LAMP_SHADOWS+TRACED_LAMPS
    gi/add_reflections.comp gi/add_reflections.comp+LAYERED gi/reflect.comp gi/reflect.comp+LAYERED gi/bake_probes.comp
    gi/bounce.comp gi/bounce.comp+PROBES gi/bounce.comp+GLOW gi/bounce.comp+GLOW+COVERED
    gi/gather.comp gi/gather.comp+PROBES gi/pick_lights.comp
    gi/propagate.comp gi/propagate.comp+LINK gi/sample_faces.comp gi/sample_faces.comp+PROBES gi/smooth.comp gi/spread.comp
    grass/cover_with_grass.comp grass/grow_blades.comp
    raster/triangles.comp+GRASS raster/triangles.comp+IDS+GRASS raster/setup.comp+GRASS
    raster/draw.vert+IDS+GRASS resolve/resolve.comp+GRASS resolve/resolve.comp+LAYERED+GRASS motion/motion.comp+GRASS
    lighting/assign_lights.comp lighting/integrate_brdf.comp lighting/place_lights.comp
    lighting/shade.comp lighting/shade.comp+LAYERED lighting/shade.comp+LAYERED+EVERY_LIGHT
    lighting/shade.comp+LAMP_SHADOWS lighting/shade.comp+LAYERED+LAMP_SHADOWS lighting/shade.comp+SIMPLE_LAMPS
    lighting/shade.comp+LAYERED+SIMPLE_LAMPS lighting/refine_lamps.comp lighting/refine_lamps.comp+LAYERED
    lighting/shade.comp+FORWARD lighting/shade.comp+FORWARD+EVERY_LIGHT
    motion/motion.comp
    particles/add_sparks.comp particles/blend_sprites.comp particles/light_sprites.comp particles/light_sprites.comp+LIT
    particles/list_sprites.comp particles/move_particles.comp particles/move_particles.comp+COLLISIONS
    particles/sort_sprites.comp particles/sort_sprites.comp+MERGE particles/splat_sparks.comp
    post/average.comp post/histogram.comp post/measure_sun.comp post/meter.comp post/shrink_glow.comp
    post/sum_glow.comp post/tone_map.comp
    probes/store_face.comp
    raster/clear_depth.comp raster/count_survivors.comp raster/cull_instances.comp raster/cull_meshlets.comp
    raster/cull_postponed.comp raster/grow_pyramid.comp raster/start_pyramid.comp
    raster/list_survivors.comp raster/merge.comp raster/scan_totals.comp raster/setup.comp
    raster/triangles.comp raster/triangles.comp+IDS raster/triangles.comp+IDS+CUTOUT
    raster/triangles.comp+IDS+NO_SWAY raster/triangles.comp+DEPTH+NO_SWAY
    raster/triangles.comp+DEPTH raster/triangles.comp+DEPTH+CUTOUT raster/triangles.comp+FRAGMENTS raster/tiles.comp+FRAGMENTS
    raster/tiles.comp+IDS raster/tiles.comp+IDS+CUTOUT raster/tiles.comp+DEPTH raster/tiles.comp+DEPTH+CUTOUT
    raster/draw.vert+IDS raster/draw.vert+IDS+CUTOUT raster/draw.vert+DEPTH raster/draw.vert+DEPTH+CUTOUT
    raster/draw.frag+IDS raster/draw.frag+IDS+CUTOUT raster/draw.frag+DEPTH+CUTOUT
    resolve/classify.comp resolve/resolve.comp resolve/resolve.comp+TEXTURED resolve/resolve.comp+TEXTURED+LAYERED
    scene/patch_items.comp
    shadows/shadow_mask.comp shadows/shadow_mask.comp+LAYERED
    shadows/shadow_mask.comp+SOFT_SHADOWS shadows/shadow_mask.comp+SOFT_SHADOWS+LAYERED
    sky/blur_sky.comp sky/air_tables.comp sky/air_tables.comp+MULTIPLE sky/march_air.comp sky/march_air.comp+SLICES
    sky/cloud_noise.comp sky/cloud_noise.comp+BILLOWS sky/cloud_shadow.comp sky/march_clouds.comp sky/march_clouds.comp+DOME
    sky/settle_clouds.comp sky/soften_dome.comp sky/soften_dome.comp+CELLS sky/blur_dome.comp sky/draw_sky.comp
    terrain/patch_grid.comp raster/triangles.comp+TERRAIN raster/triangles.comp+IDS+TERRAIN
    raster/triangles.comp+DEPTH+TERRAIN raster/setup.comp+TERRAIN raster/draw.vert+IDS+TERRAIN
    raster/draw.vert+DEPTH+TERRAIN resolve/resolve.comp+TERRAIN motion/motion.comp+TERRAIN
    voxels/find_touches.comp+TERRAIN voxels/fill_voxels.comp+TERRAIN voxels/fill_voxels.comp+PAINT+TERRAIN
    water/cover_with_water.comp water/light_bed.comp water/probe_water.comp
    water/shade_submerged.comp water/shade_water.comp water/straighten_depth.comp water/trace_water.comp
    transparency/composite.comp transparency/halve.comp transparency/shade_fragments.comp
    voxels/fill_voxels.comp voxels/fill_voxels.comp+PAINT voxels/find_touches.comp voxels/find_touches.comp+LARGE
    voxels/stamp_voxels.comp voxels/stamp_voxels.comp+PAINT voxels/speck_voxels.comp voxels/speck_voxels.comp+PAINT
    voxels/finish_faces.comp voxels/stale_bricks.comp+CLEAR voxels/stale_bricks.comp+SUM voxels/stale_bricks.comp+COVER)
