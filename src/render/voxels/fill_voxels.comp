#version 460
// Marks the cells that a triangle touches in one eighth of a brick. PAINT instead adds
// its material to the faces that show them.

#include "render/voxels/params.h"
PARAMS(FillVoxelsParams);
#define VOXELS params.voxels
#define TEXTURED

#include "render/common/queue.glsl"
#include "render/voxels/cells.glsl"

const uint lanes = 4;
layout(local_size_x = lanes, local_size_y = touches_per_group) in;

struct Piece {
    Source source;
    uint cascade;
    mat3 places; ///< Of the corners, in cells.
    Overlap test;
};

/// The triangle near a place, as if a pixel were `width` cells wide.
Hit hit_near(Piece piece, vec3 place, float width) {
    float cell = VOXELS.cascades[piece.cascade].voxel / 4;
    return hit_at(piece.source, vec3(1, 0, 0) + ((place - piece.places[0]) * cell) * piece.source.hit.gradients,
                  width * cell);
}

uvec2 touched_cells(Piece piece, ivec3 voxel) {
    Cutout cutout = cutout_of(piece.source.triangle.instance);
    ivec3 first = max(piece.test.first, voxel * 4);
    ivec3 last = min(piece.test.last, voxel * 4 + 3);
    uvec2 cells = uvec2(0);
    for (ivec3 cell = first; cell.z <= last.z; cell = next_in_box(cell, first, last)) {
        bool is_touched = overlaps(piece.test, cell, 1);
        if (is_touched && cutout.cutoff > 0) {
            is_touched = is_opaque_at(piece.source, cutout, hit_near(piece, vec3(cell) + 0.5, 0.5));
        }
        cells |= is_touched ? bit_for(cell) : uvec2(0);
    }
    return cells;
}

void fill(Piece piece, ivec3 voxel, uvec2 cells) {
#ifdef PAINT
    float area = 0.5 * length(cross(piece.places[1] - piece.places[0], piece.places[2] - piece.places[0]));
    paint_cells(piece.cascade, voxel, cells, coat_at(piece.source, hit_near(piece, vec3(voxel) * 4 + 2, 2)), area);
#else
    mark_cells(piece.cascade, voxel, cells);
#endif
}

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
    piece.source = source_of(load_triangle(touch.id));
    piece.cascade = cascade_of_place(touch.octant);
    [[unroll]] for (int corner = 0; corner < 3; ++corner) {
        vec3 position = place_vertex(piece.source.triangle.instance, params.scene.eye,
                                     piece.source.corners[corner].vertex.position);
        piece.places[corner] = 4 * to_grid(piece.cascade, position);
    }
    piece.test = make_overlap(piece.places);

    ivec3 octant = unpack_place(touch.octant);
    ivec3 first = max(piece.test.first >> 2, octant * 2);
    ivec3 size = max(min(piece.test.last >> 2, octant * 2 + 1) - first + 1, 0);
    for (int place = int(gl_LocalInvocationID.x); place < size.x * size.y * size.z; place += int(lanes)) {
        ivec3 voxel = first + place_in_box(place, size);
        uvec2 cells = overlaps(piece.test, voxel, 4) ? touched_cells(piece, voxel) : uvec2(0);
        if (cells != uvec2(0)) {
            fill(piece, voxel, cells);
        }
    }
}
