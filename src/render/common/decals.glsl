// Lays decals over a surface. Needs `params.decals`, `params.view`, `params.scene` and `params.footprint`.
#ifndef GLOAM_COMMON_DECALS_GLSL
#define GLOAM_COMMON_DECALS_GLSL

#include "render/common/decal_paint.glsl"
#include "render/common/surface.glsl"
#include "render/common/view.glsl"

/// The range of the masks in which the pixel's tile has its bits, and in z the tile's first word.
uvec3 decal_words(ivec2 pixel) {
    if (params.decals.words == 0) {
        return uvec3(0);
    }
    uint tile = pixel.y / tile_side * params.decals.tiles_across + pixel.x / tile_side;
    return uvec3(params.decals.spans.at[tile], 0) + tile * params.decals.words;
}

/// Columns, in eye space: the point, and how it moves over its triangle's plane from one pixel to the next.
mat3 pixel_on_plane(ivec2 pixel, float z, vec3 normal) {
    vec3 point = eye_position(vec2(pixel) + 0.5, z);
    bool is_parallel = params.view.is_orthographic != 0;
    vec3 ray = is_parallel ? vec3(0, 0, 1) : point / z;
    vec2 size = params.view.pixel_scale * (params.footprint * (is_parallel ? 1 : z));
    vec2 along_ray = size * normal.xy / min(dot(ray, normal), -1e-4);
    return mat3(point, vec3(size.x, 0, 0) - ray * along_ray.x, vec3(0, size.y, 0) - ray * along_ray.y);
}

void add_decal_color(inout Surface surface, vec3 color, vec3 emission, float share) {
    vec3 mixed = mix(surface.base_color, color, share);
    // A lightmap's light is in the emission, and falls on the decal too.
    surface.emission *= surface.layers.has_lightmap ? mixed / max(surface.base_color, 1e-3) : vec3(1 - share);
    surface.emission += emission * share;
    surface.base_color = mixed;
}

/// `normal` is the surface's own, in eye space, before any decal.
void add_decal(inout Surface surface, DecalRecord decal, mat3 footprint, vec3 normal) {
    vec3 place = decal.to_box * (footprint[0] - decal.center);
    if (largest(abs(place)) >= 1) {
        return;
    }
    mat3 axes = transpose(decal.to_box);
    float cover = facing_share(decal, normal) * saturate((1 - abs(place.z)) / decal.depth_fade);
    if (cover == 0) {
        return;
    }
    mat3x2 uv = mat3x2(place.xy * box_to_uv + 0.5, (decal.to_box * footprint[1]).xy * box_to_uv,
                       (decal.to_box * footprint[2]).xy * box_to_uv);
    vec4 color = decal_color(decal, uv);
    cover *= color.a;
    if (cover == 0) {
        return;
    }

    add_decal_color(surface, color.rgb, decal_emission(decal, uv), cover * decal.color);

    MaterialFactors material = params.scene.materials.at[decal.material].factors;
    float finish = cover * decal.finish;
    vec4 metallic_roughness = sample_decal(decal.material, metallic_roughness_map, uv);
    surface.roughness = mix(surface.roughness, material.roughness * metallic_roughness.g, finish);
    surface.metallic = mix(surface.metallic, material.metallic * metallic_roughness.b, finish);
    surface.specular = mix(surface.specular, material.specular, finish);
    surface.layers.clearcoat *= 1 - finish;
    surface.layers.sheen_color *= 1 - finish;

    if ((material.used_maps & 1U << normal_map) != 0) {
        vec3 bent = sample_decal(decal.material, normal_map, uv).xyz * 2 - 1;
        vec3 across = params.view.to_world * (mat2x3(normalize(axes[0]), normalize(axes[1])) * bent.xy);
        across = (across - surface.normal * dot(across, surface.normal)) * material.normal_scale;
        surface.normal = normalize_or(mix(surface.normal, across + surface.normal * bent.z, cover), surface.normal);
    }
}

/// `words` is what `decal_words` gave.
void add_decals(inout Surface surface, ivec2 pixel, float z, uvec3 words) {
    if (words.x >= words.y) {
        return;
    }
    mat3 footprint = pixel_on_plane(pixel, z, surface.face_normal * params.view.to_world);
    vec3 normal = surface.normal * params.view.to_world;
    for (uint word = words.x; word < words.y; ++word) {
        for (uint mask = params.decals.masks.at[safe_index(word, words.y)]; mask != 0;) {
            uint index = (word - words.z) * 32 + take_bit(mask);
            add_decal(surface, params.decals.records.at[index], footprint, normal);
        }
    }
}

#endif
