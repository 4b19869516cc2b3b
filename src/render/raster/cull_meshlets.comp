#version 460
// Finds out what each candidate is. It queues those that may be seen, but postpones those that were hidden a frame ago.

#include "render/raster/params.h"
PARAMS(CullMeshletsParams);

#include "render/common/queue.glsl"
#include "render/raster/culling.glsl"
#include "render/raster/occlusion.glsl"

layout(local_size_x = scan_size) in;

uint first_candidate(uint lane) {
    return params.group_firsts.at[lane / scan_size] + params.firsts.at[lane];
}

Candidate identify(uint number) {
    uint group = search(params.group_firsts, 0, params.group_count, number);
    uint lane = search(params.firsts, group * scan_size, scan_size, number - params.group_firsts.at[group]);
    uint rest = number - first_candidate(lane);
    Sighting sighting = params.sightings.at[lane];
    while (rest >= sighting.meshlet_count && sighting.next != 0) {
        rest -= sighting.meshlet_count;
        sighting = params.sightings.at[sighting.next];
    }
    // The list ends early only in a frame that has overflowed.
    return Candidate(lane / params.lanes,
                     sighting.first + (min(rest, sighting.meshlet_count - 1) << candidate_view_bits));
}

/// Tested in the instance's own space, where no scale bends the cone.
bool faces_away(uint view, InstanceRecord instance, Meshlet meshlet) {
    vec4 eye = params.views.at[view].eye;
    vec3 own_eye = inverse(instance.axes) * (eye.xyz - relative_to(instance.position, params.scene.eye) * eye.w);
    vec3 sight = meshlet.sphere.xyz * eye.w - own_eye;
    return dot(sight, meshlet.cone.xyz) > meshlet.cone.w * length(sight) + meshlet.sphere.w * eye.w;
}

void main() {
    uint number = group_index() * scan_size + gl_LocalInvocationIndex;
    if (number >= min(params.candidate_queue.at[0].count, params.capacity)) {
        return;
    }
    Candidate candidate = identify(number);
    params.candidates.at[number] = candidate;
    if (number == 0) {
        views_before(uint64_t(params.candidates)).at[0] = uint64_t(params.views);
    }
    if (IS_SET(params.survivors)) {
        params.survivors.at[number] = uvec4(0);
    }

    InstanceRecord instance = params.scene.instances.at[candidate.instance];
    uint bin = bin_of(instance);
    uint bin_start = first_candidate(params.bin_instances.at[bin] * params.lanes);
    if (number == bin_start) {
        params.bin_candidates.at[bin] = number;
    }

    uint view = view_of(candidate);
    Meshlet meshlet = instance.mesh.at[0].meshlets.at[meshlet_of(candidate)];
    vec4 sphere = place_sphere(instance, meshlet.sphere);
    bool has_cone = hides_back_faces(view, instance, params.is_shadow != 0) &&
                    !has_flag(instance, instance_is_displaced) && !sways(instance);
    if (params.culls != 0 && (!is_in_view(view, sphere) || has_cone && faces_away(view, instance, meshlet))) {
        return;
    }
    if (IS_SET(params.pyramid.cells) && is_occluded(params.pyramid, sphere)) {
        params.postponed.at[reserve(params.postponed_queue, 0, 1, params.capacity, postponed_per_group)] = number;
    } else {
        params.visible.at[bin_start + reserve(params.visible_queues, bin, 1, params.capacity, 1)] = number;
    }
}
