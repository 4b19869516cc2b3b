#ifndef GLOAM_COMMON_SHADOWS_H
#define GLOAM_COMMON_SHADOWS_H

#include "render/common/records.h"
#include "render/common/visibility.h"

SHARED_BEGIN

/// In texels: how far a shadow map's level of detail may stray.
const float shadow_lod_error = 0.3F;
/// In texels: the most that a lookup is lifted from a facet to its smooth surface.
const float most_bulge = 48;
/// As a radius, and a share of a cascade's width.
const float widest_sun_penumbra = 1.0F / 6;
/// In metres: how far light travels below a surface whose subsurface colour is 1, as red does in skin.
const float scatter_reach = 0.01F;
/// A lookup moves along a surface by at most this many times the depth of its relief, toward the eye and the light
/// each.
const float most_relief_slant = 10;

/// How all shadows are looked up.
struct ShadowStyle {
    READS(Candidate) candidates; ///< With the next three, for contact shadows.
    READS(InstanceRecord) instances;
    SampledImage depth; ///< 0 if there are none.
    SampledImage ids;
    int kernel;
    uint is_soft;
    float phase;     ///< From 0 to 1, and different in each frame that is averaged.
    float lod_error; ///< Of the camera's view, in pixels.
};

/// From the sun's eye space to texels of one cascade, and depth.
struct CascadeRecord {
    vec3 scale;
    vec3 offset;
    ivec2 origin; ///< In the image.
};
ADDRESSABLE(CascadeRecord, 16);

struct ShadowRecord {
    READS(CascadeRecord) cascades;
    mat3 to_sun;       ///< From the world to the sun's eye space.
    vec4 cascade_ends; ///< The last is repeated if there are fewer than four.
    SampledImage maps; ///< 0 if the sun casts no shadows.
    int resolution;
    float blend;
    float penumbra_slope; ///< The tangent of the sun's angular radius.
    uint padding;
};

/// A lamp's faces look along +z, +x, -x, +y, -y and -z of its own eye space. A narrow spot light has only the first.
const uint cube_faces = 6;
const uint no_face = ~0U;

/// The shadow of a point or spot light. Its depth is `near` over the distance along a face's axis.
struct LampRecord {
    mat3 to_lamp; ///< From the world.
    float near;
    float focal_length; ///< In texels.
    float radius;
    float widest_penumbra; ///< As a radius in texels.
    int resolution;
    uint face_count;
    ARRAY(uint, cube_faces) origins; ///< In the atlas, as 16-bit pairs.
    ARRAY(uint, 3) padding;
};
ADDRESSABLE(LampRecord, 16);

SHARED_END

#endif
