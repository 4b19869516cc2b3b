// What a decal holds. Needs `params.scene`.
#ifndef GLOAM_COMMON_DECAL_PAINT_GLSL
#define GLOAM_COMMON_DECAL_PAINT_GLSL

#include "render/common/corner.glsl"
#include "render/common/decals.h"

const vec2 box_to_uv = vec2(0.5, -0.5);

vec4 sample_decal(uint material, uint slot, mat3x2 uv) {
    if ((params.scene.materials.at[material].factors.used_maps & 1U << slot) == 0) {
        return vec4(1);
    }
    MapRecord map = params.scene.materials.at[material].maps[slot];
    uv = mat2(map.along_u, map.along_v) * uv;
    uv[0] += map.offset;
    return sample_filtered(map.binding, uv, params.scene.shader_anisotropy);
}

/// From 0 to 1, by its age and by how squarely it meets a surface.
float facing_share(DecalRecord decal, vec3 normal) {
    float cosine = dot(normal, normalize(transpose(decal.to_box)[2]));
    return decal.presence * saturate((cosine - decal.cosines.x) / (decal.cosines.y - decal.cosines.x));
}

/// Its alpha is how far it covers the surface.
vec4 decal_color(DecalRecord decal, mat3x2 uv) {
    MaterialFactors material = params.scene.materials.at[decal.material].factors;
    vec4 color = material.base_color * sample_decal(decal.material, base_color_map, uv);
    return vec4(color.rgb, (material.flags & material_masks) != 0 ? step(material.alpha_cutoff, color.a) : color.a);
}

vec3 decal_emission(DecalRecord decal, mat3x2 uv) {
    return params.scene.materials.at[decal.material].factors.emission * decal.glow *
           sample_decal(decal.material, emission_map, uv).rgb;
}

#endif
