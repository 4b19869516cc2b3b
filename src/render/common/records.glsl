#ifndef GLOAM_COMMON_RECORDS_GLSL
#define GLOAM_COMMON_RECORDS_GLSL

#include "render/common/images.glsl"
#include "render/common/records.h"
#include "render/common/visibility.h"

vec3 relative_to(SplitPosition position, SplitPosition eye) {
    precise vec3 difference = (position.high - eye.high) + (position.low - eye.low);
    return difference;
}

/// Every pass must round alike, or there would be cracks between what they draw.
vec3 place_vertex(InstanceRecord instance, SplitPosition eye, vec3 vertex) {
    precise vec3 placed = fma(instance.axes[0], vertex.xxx, relative_to(instance.position, eye));
    placed = fma(instance.axes[1], vertex.yyy, placed);
    placed = fma(instance.axes[2], vertex.zzz, placed);
    return placed;
}

bool has_flag(InstanceRecord instance, uint flag) {
    return (instance.flags & flag) != 0;
}

uint bin_of(InstanceRecord instance) {
    return (instance.flags >> instance_bin_shift) % max_bins;
}

uint view_of(Candidate candidate) {
    return candidate.meshlet_and_view & ((1 << candidate_view_bits) - 1);
}

WRITES(uint64_t) views_before(uint64_t candidates) {
    return WRITES(uint64_t)(candidates - 8);
}

uint meshlet_of(Candidate candidate) {
    return candidate.meshlet_and_view >> candidate_view_bits;
}

/// A triangle's corners among its meshlet's vertices.
uvec3 meshlet_corners(MeshRecord mesh, Meshlet meshlet, uint triangle) {
    return (uvec3(mesh.meshlet_triangles.at[meshlet.first_triangle + triangle]) >> uvec3(0, 8, 16)) & 0xFF;
}

uint mesh_vertex(MeshRecord mesh, Meshlet meshlet, uint corner) {
    return mesh.meshlet_vertices.at[meshlet.first_vertex + corner];
}

bool is_in(InstanceRange range, uint instance) {
    return instance - range.first < range.count;
}

#define MAP_TEXTURE(binding) textures[nonuniformEXT((binding) & 0xFFFF)]
#define MAP_SAMPLER(binding)                                                                                           \
    nonuniformEXT(sampler2D(MAP_TEXTURE(binding), samplers[nonuniformEXT(((binding) >> map_sampler_shift) & 0x7FFF)]))

#endif
