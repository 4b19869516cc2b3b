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

/// Ten bits for each axis. A ray's time goes in integer arithmetic, and this way a step does it once for all three.
uint pack_cell(ivec3 cell) {
    return (cell.x & 1023) | (cell.y & 1023) << 10 | (cell.z & 1023) << 20;
}

ivec3 unpack_cell(uint cell) {
    return ivec3(uvec3(cell) >> uvec3(0, 10, 20) & 1023);
}

/// `bit_of(cell >> shift)`. The product moves the three pairs of bits side by side.
uint bit_of_cell(uint cell, const uint shift) {
    return (cell & 0x00300C03U << shift) * (0x04040400U >> shift) >> 26;
}

/// Likewise `block_index(cascade, cell >> 6)`.
uint block_of_cell(uint cascade, uint cell) {
    return cascade * (bricks_per_cascade / 64) + ((cell & 0x1C0301C0U) * 0x00040808U >> 24);
}

uint bits_from(uvec2 bits, uint bit) {
    return uint(packUint2x32(bits) >> bit);
}

/// In cells: the side of the largest aligned cube around a cell that is known to be empty, or 0.
int empty_span(uint cascade, uint cell) {
    uint block = block_of_cell(cascade, cell);
    uint bit = bit_of_cell(cell, 4);
    uint brick = block * 64 + bit;
    // Both are loaded at once, so that the ray waits only once.
    uvec2 bits = VOXELS.blocks.at[block];
    uvec2 of_brick = VOXELS.bricks.at[brick];
    int span = 16;
    if (of_brick != uvec2(0)) {
        bits = of_brick;
        bit = bit_of_cell(cell, 2);
        span = 4;
    }
    if ((bits_from(of_brick, bit) & 1) != 0) {
        bits = VOXELS.voxels.at[brick * 64 + bit];
        bit = bit_of_cell(cell, 0);
        span = int(~bits_from(bits, bit) & 1);
    }
    // The 2x2x2 bits around this one.
    const uint octant = 0x00330033;
    bool is_octant_empty = (bits_from(bits, bit & 42) & octant) == 0;
    return span << int(is_octant_empty) + int((bits.x | bits.y) == 0);
}

int empty_span(uint cascade, ivec3 cell) {
    return empty_span(cascade, pack_cell(cell));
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

/// The side through which a ray has stepped out of an aligned cube.
uint side_between(uint cascade, uint left, uint entered, bvec3 rises) {
    ivec3 changes = unpack_cell(left ^ entered);
    uint axis = changes.x > max(changes.y, changes.z) ? 0 : (changes.y > changes.z ? 1 : 2);
    bool is_rising = axis == 0 ? rises.x : (axis == 1 ? rises.y : rises.z);
    return side_index(cascade, unpack_cell(entered) >> 2, axis * 2 + uint(is_rising));
}

/// Takes a ray on through one cascade: Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing".
void trace_cascade(inout VoxelHit hit, uint cascade, vec3 start, vec3 direction, float reach) {
    // Floats from here on are whole numbers, which they hold in their low bits. That spares all conversions.
    const float whole = 1 << 23;
    VoxelCascade window = VOXELS.cascades[cascade];
    // All in cells, but for distances, and mirrored so that the ray rises along each axis.
    bvec3 rises = greaterThan(direction, vec3(0));
    float cells_per_metre = 4 / window.voxel;
    vec3 unmirrored = (start - window.origin) * cells_per_metre;
    vec3 from = mix(1024 - unmirrored, unmirrored, rises);
    vec3 advance = abs(direction) * cells_per_metre;
    vec3 metres_per_cell = 1 / advance;
    vec3 low = vec3(mix(1024 - (window.first + cascade_size) * 4, window.first * 4, rises));
    vec3 high = low + vec3(cascade_size * 4);
    precise vec3 ends = (high - from) * metres_per_cell;
    float end = min(reach, -largest(-ends));
    // The finer window may have ended right at a face, which a ray finds only from the cell before it.
    vec3 first = floor(from + advance * hit.distance - (hit.distance > 0 ? 0.01 : 0));
    if (!(all(greaterThanEqual(first, low)) && all(lessThan(first, high)))) {
        return;
    }

    uint mirror = pack_cell(mix(ivec3(-1), ivec3(0), rises));
    precise vec3 place = first + whole;
    uint cell = pack_cell(ivec3(first)) ^ mirror;
    // The step by which the ray last left empty voxels, if it has been in any.
    uint left = 0;
    uint entered = 0;
    // No ray can take more steps, but one that is NaN would never end.
    for (int steps = 4 * (2 * cascade_width + cascade_height); hit.distance < end; --steps) {
        int span = empty_span(cascade, cell);
        if (span == 0 || steps == 0) {
            hit.is_blocked = true;
            break;
        }
        vec3 last = uintBitsToFloat(floatBitsToUint(place) | span - 1);
        precise vec3 exits = (last - (whole - 1) - from) * metres_per_cell;
        float exit = min(exits.x, min(exits.y, exits.z));
        hit.distance = max(hit.distance, exit);
        precise vec3 reached = fma(advance, vec3(hit.distance), from - 0.5) + whole;
        bvec3 crosses = bvec3(exits.x == exit, exits.x != exit && exits.y == exit, exits.x != exit && exits.y != exit);
        // Rounding must neither lead back nor skip a cell.
        place = mix(min(max(reached, place), last), last + 1, crosses);
        uvec3 bits = floatBitsToUint(place);
        uint next = (bits.x - floatBitsToUint(whole) + bits.y * (1 << 10) + bits.z * (1 << 20)) ^ mirror;
        left = span >= 4 ? cell : left;
        entered = span >= 4 ? next : entered;
        cell = next;
    }
    if (left != entered) {
        // A ray that leaves the window straight from empty voxels has met no face.
        hit.side = hit.is_blocked || cell != entered ? side_between(cascade, left, entered, rises) : no_side;
    }
    hit.distance = min(hit.distance, end);
}

/// From `cascade` outward.
VoxelHit trace_voxels(uint cascade, vec3 start, vec3 direction, float reach) {
    direction = mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
    reach = min(reach, -largest((start - mix(VOXELS.low, VOXELS.high, greaterThan(direction, vec3(0)))) / direction));
    VoxelHit hit = VoxelHit(false, 0, no_side);
    for (; cascade < VOXELS.cascade_count && hit.distance < reach && !hit.is_blocked; ++cascade) {
        trace_cascade(hit, safe_index(cascade, max_voxel_cascades), start, direction, reach);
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
