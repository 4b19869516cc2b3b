#version 460
// A face on the terrain takes the blades' colour, as far as they hide it.

#include "render/grass/params.h"
PARAMS(CoverWithGrassParams);

#include "render/common/covers.glsl"
#include "render/grass/fertility.glsl"

void cover(inout CoveredFace face) {
    vec3 own = params.to_own * face.center + params.eye;
    if (any(lessThan(own.xz, vec2(0))) ||
        any(greaterThan(own.xz, vec2(params.terrain.at[0].cells) * params.terrain.at[0].spacing))) {
        return;
    }
    vec3 root = vec3(own.x, terrain_height(params.terrain, own.xz), own.z);
    vec3 ground = terrain_normal(params.terrain, own.xz, 0);
    vec3 across = params.to_own * face.normal;
    bool is_on_ground =
        abs(own.y - root.y) * ground.y < 0.87 * face.voxel * length(across) && dot(normalize(across), ground) > 0.7;
    if (is_on_ground) {
        Site site = site_at(params.terrain, root, ground);
        float bare = exp(-params.blade_area * fertility_at(site));
        face.albedo = mix(min(params.color * ground_tint(site), 0.98), face.albedo, bare);
        face.emission *= bare;
    }
}
