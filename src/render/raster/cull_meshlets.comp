#version 460
// Finds out what each candidate is, and queues those that may be seen.

#include "render/raster/params.h"
PARAMS(CullMeshletsParams);

#include "render/common/queue.glsl"
#include "render/raster/culling.glsl"

layout(local_size_x = scan_size) in;

uint first_candidate(uint pair) {
    return params.group_firsts.at[pair / scan_size] + params.firsts.at[pair];
}

/// Tested in the instance's own space, where no scale bends the cone.
bool faces_away(uint view, InstanceRecord instance, Meshlet meshlet) {
    vec4 eye = params.views.at[view].eye;
    vec3 own_eye = inverse(instance.axes) * (eye.xyz - relative_to(instance.position, params.scene.eye) * eye.w);
    vec3 sight = meshlet.sphere.xyz * eye.w - own_eye;
    return dot(sight, meshlet.cone.xyz) > meshlet.cone.w * length(sight) + meshlet.sphere.w * eye.w;
}

void main() {
    uint candidate = group_index() * scan_size + gl_LocalInvocationIndex;
    if (candidate >= min(params.candidate_queue.at[0].count, params.capacity)) {
        return;
    }
    uint group = search(params.group_firsts, 0, params.group_count, candidate);
    uint pair = search(params.firsts, group * scan_size, scan_size, candidate - params.group_firsts.at[group]);
    uint view = pair % params.view_count;
    uint meshlet_index = candidate - first_candidate(pair);
    params.candidates.at[candidate] = Candidate(pair / params.view_count, meshlet_index << candidate_view_bits | view);
    if (IS_SET(params.survivors)) {
        params.survivors.at[candidate] = uvec4(0);
    }

    InstanceRecord instance = params.scene.instances.at[pair / params.view_count];
    uint bin = bin_of(instance);
    uint bin_start = first_candidate(params.bin_instances.at[bin] * params.view_count);
    if (candidate == bin_start) {
        params.bin_candidates.at[bin] = candidate;
    }

    Meshlet meshlet = instance.mesh.at[0].meshlets.at[meshlet_index];
    bool is_hidden = !is_in_view(view, instance, meshlet.sphere) || hides_back_faces(instance, params.is_shadow != 0) &&
                                                                        !has_flag(instance, instance_is_displaced) &&
                                                                        faces_away(view, instance, meshlet);
    if (params.culls == 0 || !is_hidden) {
        params.visible.at[bin_start + reserve(params.visible_queues, bin, 1, params.capacity, 1)] = candidate;
    }
}
