// What a surface leaves in the cells that it touches: their bits, or with PAINT its material on the faces that show
// them.
#ifndef GLOAM_VOXELS_CELLS_GLSL
#define GLOAM_VOXELS_CELLS_GLSL

#ifdef PAINT
#include "render/common/material.glsl"
#else
#include "render/common/point.glsl"
#endif
#include "render/common/cutout.glsl"
#include "render/voxels/overlap.glsl"
#include "render/voxels/paint.glsl"

/// A triangle, with no place on it yet.
struct Source {
    Triangle triangle;
    Corner corners[3];
    Hit hit;
};

Source source_of(Triangle triangle) {
    Corner corners[3] = corners_of(triangle);
    return Source(triangle, corners, front_of(triangle.instance, corners));
}

/// As if a pixel were `width` metres wide there.
Hit hit_at(Source source, vec3 weights, float width) {
    Hit hit = source.hit;
    weights = clamp(weights, 1e-6, 1);
    hit.barycentrics = weights / (weights.x + weights.y + weights.z);
    vec3 along = normalize_or(hit.edges[0], vec3(0)) * width;
    hit.per_x = along * hit.gradients;
    hit.per_y = cross(hit.face_normal, along) * hit.gradients;
    return hit;
}

bool is_opaque_at(Source source, Cutout cutout, Hit hit) {
    return passes_alpha_test(cutout, interpolate(source.corners, hit.barycentrics, hit.per_x, hit.per_y));
}

uvec2 bit_for(ivec3 cell) {
    uint bit = bit_of(cell);
    return uvec2(bit < 32, bit >= 32) << (bit & 31);
}

/// Along x, then y, then z.
ivec3 next_in_box(ivec3 place, ivec3 first, ivec3 last) {
    return place.x < last.x ? place + ivec3(1, 0, 0)
                            : (place.y < last.y ? ivec3(first.x, place.y + 1, place.z) : ivec3(first.xy, place.z + 1));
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

struct Coat {
    vec3 albedo;
    vec3 emission;
    vec3 normal;
    bool is_two_sided;
};

Coat coat_at(Source source, Hit hit) {
    MaterialSurface surface = run_material(point_on(source.triangle, source.corners, hit));
    // Diffuse light stands in for the specular, whose energy it keeps.
    return Coat(mix(surface.base_color, vec3(1), 0.04 * surface.specular * (1 - surface.metallic)), surface.emission,
                hit.face_normal, has_flag(source.triangle.instance, instance_is_two_sided));
}

/// `area` is in cells.
void paint_cells(uint cascade, ivec3 voxel, uvec2 cells, Coat coat, float area) {
    uint64_t all_cells = packUint2x32(VOXELS.voxels.at[voxel_index(cascade, voxel)]);
    for (uint direction = 0; direction < 6; ++direction) {
        uint face = VOXELS.face_slots.at[side_index(cascade, voxel, direction)];
        ivec2 shown = bitCount(unpackUint2x32(foremost_cells(all_cells, direction)) & cells);
        if (face == 0 || shown == ivec2(0)) {
            continue;
        }
        float facing = dot(coat.normal, vec3(direction_step(direction)));
        bool is_back = facing < -1e-3;
        bool is_bare = is_back && !coat.is_two_sided;
        float share = min(shown.x + shown.y, area) * (abs(facing) + 0.02) * (is_bare ? 0.01 : 1);
        add_paint(params.paints, face - 1, share, coat.albedo, is_back ? -coat.normal : coat.normal,
                  is_bare ? vec3(0) : coat.emission);
    }
}

#else

void mark_cells(uint cascade, ivec3 voxel, uvec2 cells) {
    uint index = voxel_index(cascade, voxel) * 2;
    if (cells.x != 0) {
        atomicOr(params.cells.at[index], cells.x);
    }
    if (cells.y != 0) {
        atomicOr(params.cells.at[index + 1], cells.y);
    }
}

#endif
#endif
