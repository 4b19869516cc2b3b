#version 460
// Queues the postponed candidates that are not hidden by what this frame has drawn so far.

#include "render/raster/params.h"
PARAMS(CullPostponedParams);

#include "render/common/queue.glsl"
#include "render/raster/culling.glsl"
#include "render/raster/occlusion.glsl"

layout(local_size_x = postponed_per_group) in;

void main() {
    uint index = group_index() * postponed_per_group + gl_LocalInvocationIndex;
    if (index >= params.postponed_queue.at[0].count) {
        return;
    }
    uint number = params.postponed.at[index];
    Candidate candidate = params.candidates.at[number];
    InstanceRecord instance = params.scene.instances.at[candidate.instance];
    vec4 sphere = place_sphere(instance, instance.mesh.at[0].meshlets.at[meshlet_of(candidate)].sphere);
    if (!is_occluded(params.pyramid, sphere)) {
        uint bin = bin_of(instance);
        params.visible.at[params.bin_candidates.at[bin] + reserve(params.visible_queues, bin, 1, params.capacity, 1)] =
            number;
    }
}
