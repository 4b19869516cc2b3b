#version 460
// Notes the views that each instance is in, with its level of detail for each, and counts its candidates.
// Where instances are few and views many, several threads share an instance; each is a lane.

#include "render/raster/params.h"
PARAMS(CullInstancesParams);

#include "render/common/queue.glsl"
#include "render/common/scan.glsl"
#include "render/raster/culling.glsl"

layout(local_size_x = scan_size) in;

/// More candidates than this, in one instance, could wrap the group's sum.
const uint most_summed = ~0U / scan_size;
shared bool is_too_many;

/// The simplest that the view allows.
Level choose_level(DetailRule rule, InstanceRecord instance, vec4 sphere) {
    READS(Level) levels = instance.mesh.at[0].levels;
    float gap = max(distance(sphere.xyz, rule.eye) - sphere.w, 0);
    // A level that fits the mesh at rest misses what a material does between its vertices.
    float allowed = rule.error + rule.error_per_metre * gap - 2 * reach_of(instance) * instance.stretch;
    allowed *= has_flag(instance, instance_is_foliage) ? 1 + rule.foliage_slack : 1;
    float stretch = instance.stretch * instance.mesh.at[0].joint_stretch;
    uint index = instance.mesh.at[0].level_count - 1;
    Level level = levels.at[index];
    while (index > 0 &&
           (level.distance > 0 ? level.distance * stretch > max(gap * rule.distance_scale, rule.least_distance)
                               : level.error * stretch > allowed)) {
        index = max(index, 1) - 1;
        level = levels.at[index];
    }
    return level;
}

/// The coarsest level of its stamp that the view allows, if that is no more work than `level`.
Level choose_stamp(DetailRule rule, InstanceRecord instance, Level level) {
    uint first = instance.mesh.at[0].level_count;
    uint end =
        first +
        (has_flag(instance, instance_is_displaced | instance_is_foliage) ? 0 : instance.mesh.at[0].stamp_level_count);
    for (uint index = first; index < end; ++index) {
        Level stamp = instance.mesh.at[0].levels.at[safe_index(index, end)];
        if (stamp.error * instance.stretch < rule.stamp_side && stamp.meshlet_count <= level.meshlet_count) {
            level = stamp;
        }
    }
    return level;
}

uint note_sightings(uint index) {
    InstanceRecord instance = params.scene.instances.at[index / params.lanes];
    if ((instance.flags & params.tested_flags) != params.wanted_flags || instance.mesh.at[0].level_count == 0) {
        return 0;
    }
    vec4 sphere = place_sphere(instance, instance.mesh.at[0].sphere);
    Sighting last = Sighting(0, 0, 0);
    uint count = 0;
    for (uint next = index % params.lanes; next < params.view_count; next += params.lanes) {
        uint view = safe_index(next, params.view_count);
        if (params.culls != 0 && !is_in_view(view, sphere)) {
            continue;
        }
        uint link = 0;
        if (count > 0) {
            uint slot = atomicAdd(params.sighting_queue.at[0].count, 1);
            if (slot < params.sighting_capacity) {
                link = params.thread_count + slot;
                params.sightings.at[link] = last;
            }
        }
        DetailRule rule = params.views.at[view].detail;
        Level level = choose_level(rule, instance, sphere);
        if (rule.stamp_side > 0) {
            level = choose_stamp(rule, instance, level);
        }
        last = Sighting(level.first_meshlet << candidate_view_bits | view, level.meshlet_count, link);
        count += level.meshlet_count;
    }
    if (count > 0) {
        params.sightings.at[index] = last;
    }
    return count;
}

void main() {
    if (group_index() * scan_size >= params.thread_count) {
        return;
    }
    if (is_last_thread()) {
        is_too_many = false;
    }
    barrier();
    uint index = group_index() * scan_size + gl_LocalInvocationIndex;
    uint count = 0;
    if (index < params.thread_count) {
        count = note_sightings(index);
    }
    if (count > most_summed) {
        is_too_many = true;
    }
    uint first = sum_before(count);
    params.firsts.at[index] = first;
    if (is_last_thread()) {
        params.group_totals.at[group_index()] = is_too_many ? most_queued : first + count;
    }
}
