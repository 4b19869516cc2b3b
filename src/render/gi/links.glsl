// A link is what a fixed ray last found, so that light can follow it in every frame without tracing it again.
#ifndef GLOAM_GI_LINKS_GLSL
#define GLOAM_GI_LINKS_GLSL

#include "render/common/sky.glsl"
#include "render/common/voxels.glsl"

// Other values are a face's index plus one below its generation, or with the top bit the sky's light.
const uint link_bits = 22;
const uint unknown_link = 0;
const uint sky_link = 1U << 31;

uint link_to_face(uint face) {
    return face == 0 ? unknown_link : (face | VOXELS.glows.at[max(face, 1) - 1].generation << link_bits) & ~sky_link;
}

/// Blurred a little, as few rays sample it.
vec3 sky_for_rays(SkyRecord sky, vec3 direction) {
    return blurred_sky_luminance(sky, direction, 0.3);
}

uint link_to_sky(SkyRecord sky, vec3 direction) {
    return pack_light(sky_for_rays(sky, direction)) | sky_link;
}

/// The luminance, and 1; or nothing, if the link is unknown or its face has gone.
vec4 follow_link(uint link) {
    uint face = link & ((1 << link_bits) - 1);
    uint light = link;
    bool is_known = link >= sky_link;
    if (!is_known && face != 0) {
        FaceGlow glow = VOXELS.glows.at[max(face, 1) - 1];
        is_known = ((glow.generation << link_bits ^ link) & ~sky_link) == face;
        light = glow.luminance;
    }
    return is_known ? vec4(unpack_light(light), 1) : vec4(0);
}

#endif
