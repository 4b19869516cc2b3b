// The vertices of a terrain, for corner.glsl. Each view gives a chunk a level of detail with a fraction, by which
// vertices slide onto those of the next level. A vertex on a border takes the coarser of the two chunks' levels, so
// both put it in the same place.

#include "render/raster/params.h"
#include "render/terrain/ground.glsl"

READS(TerrainRecord) terrain_of(MeshRecord mesh) {
    return READS(TerrainRecord)(uint64_t(mesh.positions));
}

/// Its column and row in the chunk, a byte each, and then the view.
uint generated_vertex(Meshlet meshlet, uint corner, uint view) {
    const uint row = meshlet_cells + 1;
    uint within = (corner % row | corner / row << 8) << (meshlet.first_vertex >> 16);
    return (meshlet.first_vertex & 0xFFFF) + within | view << 16;
}

/// Never below the level that culling picks. Every pass and both chunks must round alike.
float chunk_level(InstanceRecord instance, READS(TerrainRecord) terrain, ivec2 chunk, DetailRule rule) {
    int index = chunk.y * terrain.at[0].chunk_counts.x + chunk.x;
    vec4 sphere = terrain.at[0].chunks.at[index].mesh.sphere;
    precise vec3 away = place_vertex(instance, params.scene.eye, sphere.xyz) - rule.eye;
    precise float gap = sqrt(away.x * away.x + away.y * away.y + away.z * away.z) - sphere.w * instance.stretch;
    precise float allowed = (rule.error + rule.error_per_metre * max(gap, 0)) / instance.stretch;
    // A level starts to come in at two thirds of its error.
    precise vec4 steps = saturate(3 * allowed * terrain.at[0].chunks.at[index].inverse_errors - 2);
    precise float level = floor((steps.x + steps.y + steps.z + steps.w) * 256) / 256;
    return level;
}

Corner generated_corner(InstanceRecord instance, MeshRecord mesh, uint index) {
    READS(TerrainRecord) terrain = terrain_of(mesh);
    DetailRule rule = READS(RasterView)(views_before(uint64_t(params.candidates)).at[0]).at[index >> 16].detail;
    ivec2 chunk = ivec2(instance.values.xy);
    ivec2 within = ivec2(index & 0xFF, index >> 8 & 0xFF);

    float level = chunk_level(instance, terrain, chunk, rule);
    ivec2 outward = ivec2(equal(within, ivec2(chunk_cells))) - ivec2(equal(within, ivec2(0)));
    if (outward != ivec2(0)) {
        ivec2 neighbour = clamp(chunk + outward, ivec2(0), terrain.at[0].chunk_counts - 1);
        level = max(level, chunk_level(instance, terrain, neighbour, rule));
    }
    ivec2 place = chunk * chunk_cells + within;
    vec3 fine = terrain_sample(terrain, place & (-1 << int(level)));
    vec3 coarse = terrain_sample(terrain, place & (-2 << int(level)));
    precise vec3 position = fine + (coarse - fine) * fract(level);
    return Corner(MaterialVertex(position, vec3(0, 1, 0), vec2(0), vec2(0), vec4(1)), mat2x4(0));
}
