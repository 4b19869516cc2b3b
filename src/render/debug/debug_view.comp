#version 460

#include "render/debug/params.h"
PARAMS(DebugParams);

#include "render/common/clusters.glsl"
#include "render/common/gbuffer.glsl"
#include "render/common/records.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// From red at 0 through green and blue, and back at 1.
vec3 hue(float turn) {
    return 0.55 + 0.45 * cos(2 * pi * (turn - vec3(0, 1, 2) / 3));
}

vec3 color_of(uint number) {
    vec4 random = unpackUnorm4x8(hash(number + 1));
    return hue(random.x) * mix(0.55, 1, random.y);
}

/// Black for none, then blue for 1, green for 16 and red for 256 or more.
vec3 light_count_color(ivec2 pixel, float z) {
    uint slice = slice_at(params.clusters.grid, z);
    int count = 0;
    for (uint word = 0; word < params.clusters.grid.words; ++word) {
        count +=
            bitCount(tile_mask(params.clusters, pixel / tile_side, word) & slice_mask(params.clusters, slice, word));
    }
    return count == 0 ? vec3(0) : hue((1 - saturate(log2(count) / 8)) * 2 / 3);
}

/// Grey for the full mesh, then from blue through green to red.
vec3 level_color(Candidate candidate) {
    MeshRecord mesh = params.instances.at[candidate.instance].mesh.at[0];
    uint level = 0;
    while (level + 1 < mesh.level_count &&
           mesh.levels.at[safe_index(level + 1, mesh.level_count)].first_meshlet <= meshlet_of(candidate)) {
        ++level;
    }
    return level == 0 ? vec3(0.8) : hue((1 - saturate((level - 1) / 5.0)) * 2 / 3);
}

/// Already encoded for the display, so that a byte of a scalar's view is its value.
vec3 debug_color(ivec2 pixel, float z) {
    Surface surface = load_surface(params.gbuffer, pixel);
    float sunlight = params.shadow_mask.index != 0 ? load(params.shadow_mask, pixel).x : 1;
    float relief = mix(0.6, 1, abs(dot(surface.face_normal, normalize(view_ray(pixel)))));
    uint id = load_bits(params.ids, pixel).x;
    Candidate candidate = params.candidates.at[id >> triangle_bits];
    uint meshlet = hash(candidate.instance) + candidate.meshlet_and_view;
    float cascade = dot(vec4(greaterThan(vec4(z), params.cascade_ends)), vec4(1));

    switch (params.show) {
    case show_base_color:
        return encode_srgb(surface.base_color);
    case show_normal:
        return surface.normal * 0.5 + 0.5;
    case show_roughness:
        return vec3(surface.roughness);
    case show_metallic:
        return vec3(surface.metallic);
    case show_specular:
        return vec3(surface.specular);
    case show_occlusion:
        return vec3(surface.occlusion);
    case show_emission:
        return encode_srgb(surface.emission / max(largest(surface.emission), 1));
    case show_depth:
        return vec3(z / params.white_depth);
    case show_shadow:
        return vec3(sunlight);
    case show_cascades:
        return (cascade < 4 ? hue(cascade * 0.22) : vec3(0.8)) * mix(0.55, 1, sunlight) * relief;
    case show_lights:
        return light_count_color(pixel, z) * relief;
    case show_lod:
        return level_color(candidate) * relief;
    case show_meshlets:
        return color_of(meshlet) * relief;
    default:
        return color_of(hash(meshlet) + id % (1 << triangle_bits));
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.gbuffer.depth, pixel).x;
    vec3 color = vec3(params.show == show_depth ? 1 : 0);
    if (params.show == show_motion) {
        color = (128 + vec3(8 * load(params.motion, pixel).xy, 0)) / 255; // grey is still, and a pixel is 8 steps
    } else if (depth > 0) {
        color = debug_color(pixel, linear_depth(depth));
    }
    store(params.picture, pixel, vec4(color, 1));
}
