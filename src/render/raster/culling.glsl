// Needs `params.scene`, and for `is_in_view` `params.views`.
#ifndef GLOAM_RASTER_CULLING_GLSL
#define GLOAM_RASTER_CULLING_GLSL

#include "render/common/math.glsl"
#include "render/common/records.glsl"
#include "render/common/sway.glsl"
#include "render/raster/params.h"

/// How far its material may move a vertex, in its own space.
float reach_of(InstanceRecord instance) {
    return has_flag(instance, instance_is_displaced) ? params.scene.materials.at[instance.material].factors.reach : 0;
}

/// From the instance's own space to the world.
vec4 place_sphere(InstanceRecord instance, vec4 sphere) {
    float radius = (sphere.w + reach_of(instance)) * instance.stretch * 1.001;
    if (sways(instance)) {
        radius += sway_reach(instance, length(sphere.xyz) * instance.stretch + radius);
    }
    return vec4(place_vertex(instance, params.scene.eye, sphere.xyz), radius);
}

bool is_in_view(uint view, vec4 sphere) {
    vec4 limit = params.views.at[view].limit;
    if (dot(sphere.xyz - limit.xyz, sphere.xyz - limit.xyz) > square(sphere.w + limit.w)) {
        return false;
    }
    bool inside = true;
    [[unroll]] for (uint plane = 0; plane < view_planes; ++plane) {
        inside = inside && dot(params.views.at[view].planes[plane], vec4(sphere.xyz, 1)) >= -sphere.w;
    }
    return inside;
}

/// Light is stopped by either side of a surface. But a lamp shines out of a closed mesh that has no inside.
bool hides_back_faces(uint view, InstanceRecord instance, bool is_shadow) {
    bool is_one_sided = !has_flag(instance, instance_is_two_sided);
    return is_shadow ? has_flag(instance, instance_is_solid) && (is_one_sided || params.views.at[view].eye.w == 0)
                     : is_one_sided;
}

#endif
