// The exact test of a triangle against cubes: Schwarz and Seidel, "Fast Parallel Surface and Solid Voxelization on
// GPUs".
#ifndef GLOAM_VOXELS_OVERLAP_GLSL
#define GLOAM_VOXELS_OVERLAP_GLSL

#include "render/common/voxels.glsl"

/// Each plane is scaled so that a cube reaches across it by its half side.
struct Overlap {
    ivec3 first; ///< With `last`, the cells of its box.
    ivec3 last;
    vec4 plane;
    mat3 edges[3]; ///< As each axis sees them: a column is a line, with the inside positive.
    float slack;
};

/// In cells, at places up to this large: rounding must never open a gap.
float slack_at(vec3 size) {
    return 2e-3 + 4e-7 * largest(size);
}

/// `corners` are in cells.
Overlap make_overlap(mat3 corners) {
    Overlap test;
    test.slack = slack_at(max(abs(corners[0]), max(abs(corners[1]), abs(corners[2]))));
    test.first = ivec3(floor(clamp(min(corners[0], min(corners[1], corners[2])) - test.slack, -1e6, 1e6)));
    test.last = ivec3(floor(clamp(max(corners[0], max(corners[1], corners[2])) + test.slack, -1e6, 1e6)));
    vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    normal /= max(dot(abs(normal), vec3(1)), 1e-30);
    // One with no area touches nothing.
    test.plane = vec4(normal, normal == vec3(0) ? endless_range : -dot(normal, corners[0]));
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        [[unroll]] for (int edge = 0; edge < 3; ++edge) {
            vec2 from = vec2(corners[edge][(axis + 1) % 3], corners[edge][(axis + 2) % 3]);
            vec2 to = vec2(corners[(edge + 1) % 3][(axis + 1) % 3], corners[(edge + 1) % 3][(axis + 2) % 3]);
            vec2 inward = vec2(from.y - to.y, to.x - from.x);
            // Seen edge on, rounding decides the winding; the plane and the box suffice then.
            inward *= abs(normal[axis]) < 1e-4 ? 0 : sign(normal[axis]) / max(abs(inward.x) + abs(inward.y), 1e-30);
            test.edges[axis][edge] = vec3(inward, -dot(inward, from));
        }
    }
    return test;
}

/// For a cube that meets the triangle's box, given in cubes of its size.
bool overlaps(Overlap test, ivec3 cube, float side) {
    vec3 center = (vec3(cube) + 0.5) * side;
    vec3 lowest = min(min(vec3(center.yz, 1) * test.edges[0], vec3(center.zx, 1) * test.edges[1]),
                      vec3(center.xy, 1) * test.edges[2]);
    return max(abs(dot(test.plane, vec4(center, 1))), largest(-lowest)) <= side / 2 + test.slack;
}

bool is_stale(READS(uint) stale_bits, uint cascade, ivec3 brick) {
    uint number = brick_index(cascade, brick);
    return (stale_bits.at[number / 32] >> (number % 32) & 1) != 0;
}

/// Of a brick, or an eighth of one.
uint pack_place(uint cascade, ivec3 place) {
    return cascade | place.x << 8 | place.y << 16 | place.z << 24;
}

uint cascade_of_place(uint bits) {
    return bits & 0xFF;
}

ivec3 unpack_place(uint bits) {
    return ivec3(uvec3(bits) >> uvec3(8, 16, 24) & 0x7F);
}

/// Place `index` of a box of this size.
ivec3 place_in_box(int index, ivec3 size) {
    return ivec3(index % size.x, index / size.x % size.y, index / (size.x * size.y));
}

#endif
