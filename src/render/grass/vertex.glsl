// The vertices of blades, for corner.glsl. A blade is a quadratic Bezier curve that leaves the ground upright.

#include "render/grass/params.h"

/// Its blade, above a bit for its side and three for its place along that, in quarters.
uint generated_vertex(Meshlet meshlet, uint corner, uint view) {
    uint level = meshlet.first_vertex & 3;
    uint blade = level == 0 ? corner / BLADE_VERTICES(0)
                            : (level == 1 ? corner / BLADE_VERTICES(1) : corner / BLADE_VERTICES(2));
    uint within = corner - blade * BLADE_VERTICES(level);
    return (meshlet.first_vertex >> 2) + blade << 4 | (within & 1) << 3 | within >> 1 << level;
}

/// Its UV is how far across and along it lies. It passes on the ground's normal and the shade at the foot.
Corner generated_corner(InstanceRecord instance, MeshRecord mesh, uint index) {
    Blade blade = READS(Blade)(uint64_t(mesh.positions)).at[index >> 4];
    vec2 middle = unpackHalf2x16(blade.tips.y);
    vec3 tip =
        time_shift == 0 ? vec3(unpackHalf2x16(blade.tips.x), middle.x) : vec3(middle.y, unpackHalf2x16(blade.tips.z));
    vec2 detail = unpackHalf2x16(blade.detail);
    // Vertices slide down onto those of the next level.
    int quarters = int(index & 7);
    precise float along =
        mix(float(quarters & (-1 << int(detail.x))), float(quarters & (-2 << int(detail.x))), fract(detail.x)) / 4;
    float across = (index & 8) != 0 ? 1 : -1;

    vec2 half_width = unpackHalf2x16(blade.side);
    vec3 side = vec3(half_width.x, 0, half_width.y);
    vec3 knee = vec3(0, max(0.8 * tip.y, 0.15 * length(tip)), 0);
    precise vec3 position =
        blade.root + (knee * (2 * along * (1 - along)) + tip * (along * along) + side * (across * (1 - along * along)));
    // Other views, such as a mirror's, would show only the part that the camera sees.
    if (READS(MeadowRecord)(uint64_t(instance.mesh)).at[0].eye != params.scene.eye) {
        position = blade.root;
    }
    vec3 normal = normalize_or(cross(side, mix(knee, tip - knee, along)), vec3(0, 1, 0));
    vec4 color = unpackUnorm4x8(blade.color);
    return Corner(
        MaterialVertex(position, normal, vec2(across * (1 - along), along), vec2(0), vec4(color.rgb * color.rgb, 1)),
        mat2x4(vec4(unpack_direction(blade.ground), detail.y), vec4(normalize_or(side, vec3(0)), color.a)));
}
