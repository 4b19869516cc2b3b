// A coarse grid of how thick an emitter's own smoke is, in which it shades itself. Needs `params.smoke`.
#ifndef GLOAM_PARTICLES_SMOKE_GLSL
#define GLOAM_PARTICLES_SMOKE_GLSL

#include "render/particles/appearance.glsl"

/// For an optical depth of 1 across a cell.
const float smoke_units = 4096;

vec3 place_in_smoke(vec3 position) {
    return position * LOOK.cells_per_metre + LOOK.grid_offset;
}

/// One of the eight cells around a place, and its share.
uint smoke_cell(vec3 place, int corner, out float share) {
    ivec3 cell = ivec3(floor(place)) + (ivec3(corner) >> ivec3(0, 1, 2) & 1);
    vec3 shares = 1 - abs(place - vec3(cell));
    share = shares.x * shares.y * shares.z;
    cell &= smoke_grid_side - 1;
    return LOOK.first_cell + (cell.z * smoke_grid_side + cell.y) * smoke_grid_side + cell.x;
}

#endif
