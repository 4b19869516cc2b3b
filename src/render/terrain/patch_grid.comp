#version 460
// Replaces a rectangle of a height field's or a paint map's image.

#include "render/terrain/params.h"
PARAMS(PatchGridParams);

#include "render/common/images.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID);
    if (is_inside(place, params.size)) {
        uint bits = params.texels.at[place.y * params.size.x + place.x];
        store(params.image, params.first + place,
              params.has_floats != 0 ? vec4(uintBitsToFloat(bits)) : unpackUnorm4x8(bits));
    }
}
