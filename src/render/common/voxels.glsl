// Addresses in the voxel scene, and rays through it. Needs `VOXELS`, a `VoxelScene`.
#ifndef GLOAM_COMMON_VOXELS_GLSL
#define GLOAM_COMMON_VOXELS_GLSL

#include "render/common/math.glsl"
#include "render/common/voxels.h"

const ivec3 cascade_size = ivec3(cascade_width, cascade_height, cascade_width);

/// Which of its parent's 64 bits a brick, voxel or cell has.
uint bit_of(ivec3 place) {
    return (place.x & 3) | (place.y & 3) << 2 | (place.z & 3) << 4;
}

ivec3 place_of_bit(uint bit) {
    return (ivec3(bit) >> ivec3(0, 2, 4)) & 3;
}

bool has_bit(uvec2 bits, uint bit) {
    return ((bit < 32 ? bits.x : bits.y) >> (bit & 31) & 1) != 0;
}

uint block_index(uint cascade, ivec3 block) {
    const ivec3 size = cascade_size / 16;
    block &= size - 1;
    return ((cascade * size.z + block.z) * size.y + block.y) * size.x + block.x;
}

uint brick_index(uint cascade, ivec3 brick) {
    return block_index(cascade, brick >> 2) * 64 + bit_of(brick);
}

uint voxel_index(uint cascade, ivec3 voxel) {
    return brick_index(cascade, voxel >> 2) * 64 + bit_of(voxel);
}

/// The one within its cascade's window that has this index.
ivec3 voxel_at(uint index) {
    const ivec3 blocks = cascade_size / 16;
    int block = int(index >> 12);
    ivec3 wrapped = ivec3(block, block / blocks.x, block / (blocks.x * blocks.y)) * 16 + place_of_bit(index >> 6) * 4 +
                    place_of_bit(index);
    ivec3 first = VOXELS.cascades[index / (bricks_per_cascade * 64)].first;
    return first + ((wrapped - first) & (cascade_size - 1));
}

bool is_in_window(uint cascade, ivec3 voxel) {
    return all(lessThan(uvec3(voxel - VOXELS.cascades[cascade].first), uvec3(cascade_size)));
}

/// Directions 0 to 5 are +x, -x, +y, -y, +z and -z.
ivec3 direction_step(uint direction) {
    return ivec3(equal(uvec3(direction >> 1), uvec3(0, 1, 2))) * (1 - 2 * int(direction & 1));
}

uint side_index(uint cascade, ivec3 voxel, uint direction) {
    return voxel_index(cascade, voxel + min(direction_step(direction), 0)) * 3 + (direction >> 1);
}

// A face's key is its voxel's index, with these above it.
const uint face_direction_shift = 23;
const uint face_is_live = 1 << 26;
const uint face_is_repainted = 1 << 27;

uint voxel_of_face(uint key) {
    return key & ((1 << face_direction_shift) - 1);
}

uint cascade_of_face(uint key) {
    return voxel_of_face(key) / (bricks_per_cascade * 64);
}

uint direction_of_face(uint key) {
    return key >> face_direction_shift & 7;
}

/// In voxels.
vec3 to_grid(uint cascade, vec3 position) {
    return (position - VOXELS.cascades[cascade].origin) / VOXELS.cascades[cascade].voxel;
}

vec3 from_grid(uint cascade, vec3 place) {
    return place * VOXELS.cascades[cascade].voxel + VOXELS.cascades[cascade].origin;
}

/// In voxels: how far a position is inside a cascade's window.
float depth_in_window(uint cascade, vec3 position) {
    vec3 place = to_grid(cascade, position) - vec3(VOXELS.cascades[cascade].first);
    return -largest(max(-place, place - vec3(cascade_size)));
}

/// The finest that holds the position, with room to spare; `cascade_count` if none does.
uint cascade_at(vec3 position) {
    uint found = VOXELS.cascade_count;
    for (uint rest = VOXELS.cascade_count; rest > 0; --rest) {
        uint cascade = safe_index(rest - 1, max_voxel_cascades);
        found = depth_in_window(cascade, position) > 1.5 ? cascade : found;
    }
    return found;
}

/// In cells: the side of the largest aligned cube around a cell that is known to be empty, or 0.
int empty_span(uint cascade, ivec3 cell) {
    uint block = block_index(cascade, cell >> 6);
    uint brick = block * 64 + bit_of(cell >> 4);
    // Both are loaded at once, as a ray's time goes in waiting for them.
    uvec2 of_block = VOXELS.blocks.at[block];
    uvec2 of_brick = VOXELS.bricks.at[brick];
    bool is_in_brick = of_brick != uvec2(0);
    uvec2 bits = mix(of_block, of_brick, bvec2(is_in_brick));
    uint bit = is_in_brick ? bit_of(cell >> 2) : bit_of(cell >> 4);
    int span = is_in_brick ? 4 : 16;
    if (has_bit(of_brick, bit)) {
        bits = VOXELS.voxels.at[brick * 64 + bit];
        bit = bit_of(cell);
        span = has_bit(bits, bit) ? 0 : 1;
    }
    // The 2x2x2 bits around this one.
    const uint octant = 0x00330033;
    bool is_octant_empty = ((bit < 32 ? bits.x : bits.y) & octant << (bit & 10)) == 0;
    return bits == uvec2(0) ? span * 4 : (is_octant_empty ? span * 2 : span);
}

bool is_occupied(uint cascade, vec3 position) {
    return empty_span(cascade, ivec3(floor(to_grid(cascade, position) * 4))) == 0;
}

const uint no_side = ~0U;

struct VoxelHit {
    bool is_blocked;
    float distance;
    /// Where the ray last left empty voxels. The face there is lit from the ray's own side of every wall.
    uint side;
};

/// Steps cell by cell, from `cascade` outward: Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing".
VoxelHit trace_voxels(uint cascade, vec3 start, vec3 direction, float reach) {
    direction = mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
    vec3 inverse = 1 / direction;
    bvec3 rises = greaterThan(direction, vec3(0));
    reach = min(reach, -largest((start - mix(VOXELS.low, VOXELS.high, rises)) * inverse));

    VoxelHit hit = VoxelHit(false, 0, no_side);
    for (; cascade < VOXELS.cascade_count && hit.distance < reach && !hit.is_blocked; ++cascade) {
        VoxelCascade window = VOXELS.cascades[safe_index(cascade, max_voxel_cascades)];
        // All in cells, but for distances.
        float cells_per_metre = 4 / window.voxel;
        vec3 from = (start - window.origin) * cells_per_metre;
        vec3 advance = direction * cells_per_metre;
        vec3 metres_per_cell = inverse / cells_per_metre;
        ivec3 low = window.first * 4;
        ivec3 high = low + cascade_size * 4;
        float end = min(reach, -largest((from - vec3(mix(low, high, rises))) * metres_per_cell));
        ivec3 cell = ivec3(floor(clamp(from + advance * hit.distance, -1, 1e6)));
        if (any(lessThan(cell, low)) || any(greaterThanEqual(cell, high))) {
            continue;
        }

        // The cell and axis by which the ray last left empty voxels, if it has been in any.
        ivec4 entry = ivec4(-1);
        // No ray can take more steps, but one that is NaN would never end.
        for (int steps = 4 * (2 * cascade_width + cascade_height); hit.distance < end; --steps) {
            int span = steps > 0 ? empty_span(cascade, cell) : 0;
            if (span == 0) {
                hit.is_blocked = true;
                break;
            }
            ivec3 corner = cell & -span;
            vec3 exits = (vec3(corner + ivec3(rises) * span) - from) * metres_per_cell;
            uint axis = exits.x <= min(exits.y, exits.z) ? 0 : (exits.y <= exits.z ? 1 : 2);
            bvec3 crosses = equal(uvec3(axis), uvec3(0, 1, 2));
            hit.distance = max(hit.distance, -largest(-exits));
            // Rounding must neither lead back nor skip a cell.
            ivec3 reached = clamp(ivec3(floor(from + advance * hit.distance)), mix(corner, cell, rises),
                                  mix(cell, corner + span - 1, rises));
            cell = mix(reached, mix(corner - 1, corner + span, rises), crosses);
            entry = span >= 4 ? ivec4(cell, axis) : entry;
        }
        if (entry.w >= 0) {
            // A ray that leaves the window straight from empty voxels has met no face.
            bool is_within = hit.is_blocked || cell != entry.xyz;
            hit.side = is_within ? side_index(cascade, entry.xyz >> 2, entry.w * 2 + uint(rises[entry.w])) : no_side;
        }
        hit.distance = min(hit.distance, end);
    }
    return hit;
}

/// The ray ends `fitting` metres short of it.
bool sees_lamp(uint cascade, vec3 start, vec3 way, float fitting) {
    float reach = length(way) - fitting;
    return !trace_voxels(cascade, start, normalize_or(way, vec3(0, 1, 0)), reach).is_blocked;
}

/// The index plus one of the face that lights a hit; 0 if there is none.
uint face_of(VoxelHit hit) {
    uint face = 0;
    if (hit.is_blocked && hit.side != no_side && IS_SET(VOXELS.face_slots)) {
        face = VOXELS.face_slots.at[hit.side];
    }
    return face;
}

vec3 glow_of(uint face) {
    return unpack_light(VOXELS.glows.at[max(face, 1) - 1].luminance);
}

/// A place near a visible surface from which rays can start; false if there is none. The way toward the eye is known
/// to be clear, so going there never crosses a wall.
bool leave_surface(uint cascade, inout vec3 position, vec3 normal, vec3 to_eye) {
    if (cascade >= VOXELS.cascade_count) {
        return true;
    }
    float cell = VOXELS.cascades[cascade].voxel / 4;
    // Above every cell that a plane with this normal can touch.
    vec3 lifted = position + normal * (cell * (dot(abs(normal), vec3(1)) + 0.1));
    for (int attempt = 0; attempt < 7; ++attempt) {
        position = lifted + to_eye * (cell * (0.25 + 0.25 * attempt * (attempt + 1)));
        if (!is_occupied(cascade, position)) {
            return true;
        }
    }
    return false;
}

#endif
