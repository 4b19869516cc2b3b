#version 460
// A face takes a decal's mean colour over the part of it that lies in the decal's box.

#include "render/decals/params.h"
PARAMS(CoverWithDecalsParams);

#include "render/common/covers.glsl"
#include "render/common/decal_paint.glsl"

void cover(inout CoveredFace face) {
    for (uint index = 0; index < params.count; ++index) {
        DecalRecord decal = params.records.at[safe_index(index, params.count)];
        if (any(greaterThan(abs(face.center - decal.center), decal.reach + face.voxel))) {
            continue;
        }
        mat3 axes = transpose(decal.to_box);
        vec3 place = decal.to_box * (face.center - decal.center);
        vec3 half_voxel = vec3(length(axes[0]), length(axes[1]), length(axes[2])) * (face.voxel / 2);
        vec2 low = max(place.xy - half_voxel.xy, -1);
        vec2 high = min(place.xy + half_voxel.xy, 1);
        vec2 shares = saturate((high - low) / (2 * half_voxel.xy));
        float share = shares.x * shares.y * decal.color * facing_share(decal, face.normal);
        if (share > 0 && abs(place.z) < 1 + half_voxel.z) {
            vec2 span = (high - low) / 2;
            mat3x2 uv = mat3x2((low + high) / 2 * box_to_uv + 0.5, vec2(span.x, 0), vec2(0, span.y));
            vec4 color = decal_color(decal, uv);
            face.albedo = mix(face.albedo, min(color.rgb, 0.98), share * color.a);
            face.emission = mix(face.emission, decal_emission(decal, uv), share * color.a);
        }
    }
}
