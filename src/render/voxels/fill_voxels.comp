#version 460
// Marks the cells that a triangle touches in one brick. PAINT instead adds its material to the faces that show them.

#include "render/voxels/params.h"
PARAMS(FillVoxelsParams);
#define VOXELS params.voxels
#define TEXTURED

#ifdef PAINT
#include "render/common/material.glsl"
#else
#include "render/common/point.glsl"
#endif
#include "render/common/cutout.glsl"
#include "render/common/queue.glsl"
#include "render/voxels/overlap.glsl"
#include "render/voxels/paint.glsl"

/// Threads share a touch, each with some of the brick's voxels.
const uint lanes = 4;
layout(local_size_x = lanes, local_size_y = touches_per_group) in;

struct Piece {
    Triangle triangle;
    Corner corners[3];
    uint cascade;
    mat3 places; ///< Of the corners, in cells.
    Overlap test;
    Hit hit; ///< With no place yet.
};

/// The triangle near a place, as if a pixel were `width` cells wide.
Hit hit_near(Piece piece, vec3 place, float width) {
    float cell = VOXELS.cascades[piece.cascade].voxel / 4;
    Hit hit = piece.hit;
    vec3 weights = clamp(vec3(1, 0, 0) + ((place - piece.places[0]) * cell) * hit.gradients, 1e-6, 1);
    hit.barycentrics = weights / (weights.x + weights.y + weights.z);
    vec3 along = normalize_or(hit.edges[0], vec3(0)) * (width * cell);
    hit.per_x = along * hit.gradients;
    hit.per_y = cross(hit.face_normal, along) * hit.gradients;
    return hit;
}

uvec2 touched_cells(Piece piece, ivec3 voxel) {
    Cutout cutout = cutout_of(piece.triangle.instance);
    ivec3 first = max(piece.test.first, voxel * 4);
    ivec3 last = min(piece.test.last, voxel * 4 + 3);
    uvec2 cells = uvec2(0);
    for (ivec3 cell = first; cell.z <= last.z;) {
        bool is_touched = overlaps(piece.test, cell, 1);
        if (is_touched && cutout.cutoff > 0) {
            Hit hit = hit_near(piece, vec3(cell) + 0.5, 0.5);
            is_touched = passes_alpha_test(cutout, interpolate(piece.corners, hit.barycentrics, hit.per_x, hit.per_y));
        }
        uint bit = bit_of(cell);
        cells |= uvec2(bit < 32, bit >= 32) * uint(is_touched) << (bit & 31);
        cell += cell.x < last.x ? ivec3(1, 0, 0)
                                : (cell.y < last.y ? ivec3(first.x - cell.x, 1, 0) : ivec3(first.xy - cell.xy, 1));
    }
    return cells;
}

#ifdef PAINT

/// The occupied cells that no other hides from this direction.
uint64_t foremost_cells(uint64_t cells, uint direction) {
    uint stride = 1 << (direction & 6);
    uint64_t first_layer = direction < 2 ? 0x1111111111111111UL : (direction < 4 ? 0x000F000F000F000FUL : 0xFFFFUL);
    uint64_t hidden = 0;
    [[unroll]] for (int step = 0; step < 3; ++step) {
        hidden = (direction & 1) == 0 ? ((hidden | cells) & ~first_layer) >> stride
                                      : ((hidden | cells) << stride) & ~first_layer;
    }
    return cells & ~hidden;
}

void fill(Piece piece, ivec3 voxel, uvec2 cells) {
    MaterialSurface surface =
        run_material(point_on(piece.triangle, piece.corners, hit_near(piece, vec3(voxel) * 4 + 2, 2)));
    // Diffuse light stands in for the specular, whose energy it keeps.
    vec3 albedo = mix(surface.base_color, vec3(1), 0.04 * surface.specular * (1 - surface.metallic));
    float area = 0.5 * length(cross(piece.places[1] - piece.places[0], piece.places[2] - piece.places[0]));
    uint64_t all_cells = packUint2x32(VOXELS.voxels.at[voxel_index(piece.cascade, voxel)]);

    for (uint direction = 0; direction < 6; ++direction) {
        uint face = VOXELS.face_slots.at[side_index(piece.cascade, voxel, direction)];
        ivec2 shown = bitCount(unpackUint2x32(foremost_cells(all_cells, direction)) & cells);
        if (face == 0 || shown == ivec2(0)) {
            continue;
        }
        float facing = dot(piece.hit.face_normal, vec3(direction_step(direction)));
        bool is_back = facing < -1e-3;
        bool is_bare = is_back && !has_flag(piece.triangle.instance, instance_is_two_sided);
        float share = min(shown.x + shown.y, area) * (abs(facing) + 0.02) * (is_bare ? 0.01 : 1);
        add_paint(params.paints, face - 1, share, albedo, is_back ? -piece.hit.face_normal : piece.hit.face_normal,
                  is_bare ? vec3(0) : surface.emission);
    }
}

#else

void fill(Piece piece, ivec3 voxel, uvec2 cells) {
    uint index = voxel_index(piece.cascade, voxel) * 2;
    if (cells.x != 0) {
        atomicOr(params.cells.at[index], cells.x);
    }
    if (cells.y != 0) {
        atomicOr(params.cells.at[index + 1], cells.y);
    }
}

#endif

void main() {
    uint index = group_index() * touches_per_group + gl_LocalInvocationID.y;
    if (index >= min(params.queue.at[0].count, params.capacity)) {
        return;
    }
    Touch touch = params.touches.at[index];
    if (!is_in(params.instances, candidate_of(touch.id).instance)) {
        return;
    }
    Piece piece;
    piece.triangle = load_triangle(touch.id);
    piece.corners = corners_of(piece.triangle);
    piece.cascade = cascade_of_brick(touch.brick);
    InstanceRecord instance = piece.triangle.instance;
    [[unroll]] for (int corner = 0; corner < 3; ++corner) {
        vec3 position = place_vertex(instance, params.scene.eye, piece.corners[corner].vertex.position);
        piece.places[corner] = 4 * to_grid(piece.cascade, position);
    }
    piece.test = make_overlap(piece.places);
    piece.hit = front_of(instance, piece.corners);

    ivec3 brick = place_of_brick(touch.brick);
    ivec3 first = max(piece.test.first >> 2, brick * 4);
    ivec3 size = max(min(piece.test.last >> 2, brick * 4 + 3) - first + 1, 0);
    for (int place = int(gl_LocalInvocationID.x); place < size.x * size.y * size.z; place += int(lanes)) {
        ivec3 voxel = first + place_in_box(place, size);
        uvec2 cells = overlaps(piece.test, voxel, 4) ? touched_cells(piece, voxel) : uvec2(0);
        if (cells != uvec2(0)) {
            fill(piece, voxel, cells);
        }
    }
}
