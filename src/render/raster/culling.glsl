// Needs `params.scene` and `params.views`.
#ifndef GLOAM_RASTER_CULLING_GLSL
#define GLOAM_RASTER_CULLING_GLSL

#include "render/common/records.glsl"
#include "render/raster/params.h"

/// `sphere` is in the instance's own space.
bool is_in_view(uint view, InstanceRecord instance, vec4 sphere) {
    vec4 center = vec4(place_vertex(instance, params.scene.eye, sphere.xyz), 1);
    float reach =
        has_flag(instance, instance_is_displaced) ? params.scene.materials.at[instance.material].factors.reach : 0;
    float radius = (sphere.w + reach) * instance.stretch * 1.001;
    bool inside = true;
    [[unroll]] for (uint plane = 0; plane < 6; ++plane) {
        inside = inside && dot(params.views.at[view].planes[plane], center) >= -radius;
    }
    return inside;
}

/// Light is stopped by either side of a surface.
bool hides_back_faces(InstanceRecord instance, bool is_shadow) {
    return is_shadow ? has_flag(instance, instance_is_solid) : !has_flag(instance, instance_is_two_sided);
}

#endif
