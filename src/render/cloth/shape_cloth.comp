#version 460
// Puts each vertex at its mass. Its own normal and tangent turn as the cloth there has turned, so creases and
// seams keep their look.

#include "render/cloth/params.h"
PARAMS(ClothShapeParams);

#include "render/common/queue.glsl"

layout(local_size_x = cloth_per_group) in;

vec3 place_of(uint mass) {
    ClothTether tether = params.weave.tethers.at[mass];
    if (tether.lengths.x == 0) {
        return params.pins.at[tether.pins.x];
    }
    return clamp((params.from_masses * vec4(params.masses.at[mass].position.xyz, 1)).xyz, params.low, params.high);
}

vec3 rest_place_of(uint mass) {
    return params.rest_positions.at[params.weave.vertex_of_mass.at[mass]];
}

/// At right angles, with the normal last.
mat3 frame_of(vec3 normal, vec3 along) {
    normal = normalize_or(normal, vec3(0, 0, 1));
    vec3 across = normalize_or(cross(normal, along), vec3(0, 1, 0));
    return mat3(cross(across, normal), across, normal);
}

mat3 turn_at(uint mass, vec3 place) {
    vec3 rest_place = rest_place_of(mass);
    vec3 area = vec3(0);
    vec3 rest_area = vec3(0);
    vec3 along = vec3(0);
    vec3 rest_along = vec3(0);
    uint end = params.weave.first_fans.at[mass + 1];
    for (uint fan = params.weave.first_fans.at[mass]; fan < end; ++fan) {
        uvec2 others = params.weave.fans.at[fan];
        along = place_of(others.x) - place;
        rest_along = rest_place_of(others.x) - rest_place;
        area += cross(along, place_of(others.y) - place);
        rest_area += cross(rest_along, rest_place_of(others.y) - rest_place);
    }
    return frame_of(area, along) * transpose(frame_of(rest_area, rest_along));
}

void main() {
    uint vertex = group_index() * cloth_per_group + gl_LocalInvocationIndex;
    if (vertex >= params.vertex_count) {
        return;
    }
    uint mass = params.weave.mass_of_vertex.at[vertex];
    vec3 place = place_of(mass);
    mat3 turn = turn_at(mass, place);
    VertexAttributes attributes = params.rest_attributes.at[vertex];
    vec3 tangent = normalize_or(turn * unpack_direction(attributes.tangent), vec3(1, 0, 0));
    attributes.normal = pack_direction(normalize_or(turn * unpack_direction(attributes.normal), vec3(0, 1, 0)));
    attributes.tangent = pack_direction(tangent) & ~1U | attributes.tangent & 1;
    params.positions.at[vertex] = place;
    params.attributes.at[vertex] = attributes;
}
