#version 460
// Counts the candidates of each instance in each view.

#include "render/raster/params.h"
PARAMS(CullInstancesParams);

#include "render/common/queue.glsl"
#include "render/common/scan.glsl"
#include "render/raster/culling.glsl"

layout(local_size_x = scan_size) in;

uint count_candidates(uint pair) {
    if (pair / params.view_count >= params.instance_count) {
        return 0;
    }
    InstanceRecord instance = params.scene.instances.at[pair / params.view_count];
    bool is_wanted = (instance.flags & params.tested_flags) == params.wanted_flags;
    if (!is_wanted ||
        params.culls != 0 && !is_in_view(pair % params.view_count, instance, instance.mesh.at[0].sphere)) {
        return 0;
    }
    return instance.mesh.at[0].meshlet_count;
}

void main() {
    if (group_index() * scan_size >= params.instance_count * params.view_count) {
        return;
    }
    uint pair = group_index() * scan_size + gl_LocalInvocationIndex;
    uint count = count_candidates(pair);
    uint first = sum_before(count);
    params.firsts.at[pair] = first;
    if (is_last_thread()) {
        params.group_totals.at[group_index()] = first + count;
    }
}
