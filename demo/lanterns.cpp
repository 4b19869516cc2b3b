// Lanterns of pierced iron, hung in the arches and set out on the floor.

#include "demo/courtyard.h"
#include "demo/materials.h"

namespace gloam::demo {
namespace {

constexpr float half_width = 0.1F;
constexpr float glass_bottom = 0.04F;
constexpr float glass_top = 0.34F;
constexpr float lantern_height = 0.52F;
constexpr glm::vec3 flame_color{1, 0.46, 0.12};

/// `side`, which faces +Z, on all four sides.
MeshData all_round(const MeshData& side) {
    MeshData mesh;
    for (const float turn : {0.0F, pi / 2, pi, -pi / 2}) {
        append(mesh, side, turned(turn));
    }
    return mesh;
}

MeshData panes(float z, float pattern_scale) {
    MeshData pane = panel({-half_width, glass_bottom}, {half_width, glass_top}, z);
    for (glm::vec2& uv : pane.uv0) {
        uv *= pattern_scale;
    }
    return all_round(pane);
}

MeshData frame() {
    constexpr float inner = half_width - 0.01F;
    constexpr float outer = half_width + 0.012F;
    MeshData mesh = all_round(block({inner, 0, inner}, {outer, glass_top, outer}));
    append(mesh, block({-0.12, 0, -0.12}, {0.12, glass_bottom, 0.12}));
    append(mesh, block({-0.125, glass_top, -0.125}, {0.125, glass_top + 0.02F, 0.125}));
    append(
        mesh,
        lathe({{0.1, glass_top + 0.02F}, {0.09, 0.4}, {0.05, 0.44}, {0.015, 0.47}, {0.022, 0.49}, {0, lantern_height}},
              12));
    return mesh;
}

} // namespace

void add_lanterns(Scene& scene) {
    constexpr glm::vec3 iron{0.05, 0.03, 0.02};
    const Material metal({.base_color = iron, .roughness = 0.4F});
    const std::array parts{
        MeshInstance{.mesh = Mesh(frame()), .material = metal},
        MeshInstance{.mesh = Mesh(panes(half_width + 0.003F, 3.3F)), .material = Material(tinted(lattice(), iron))},
        MeshInstance{.mesh = Mesh(panes(half_width, 1)),
                     .material = Material({.base_color = glm::vec3(0), .emission = 380.0F * flame_color}),
                     .casts_shadows = false}};
    const auto add_lantern = [&](const glm::vec3& foot, float scale, float candela, float range) {
        for (const MeshInstance& part : parts) {
            scene.add(part, {.position = foot, .scale = glm::vec3(scale)});
        }
        scene.add(PointLight{.color = flame_color, .candela = candela, .range = range, .radius = 0.008F * scale},
                  {.position = foot + glm::vec3(0, scale * 0.25F, 0)});
    };

    constexpr float hanging_foot = 2.4F;
    const MeshInstance chain{.mesh = Mesh(lathe({{0.006, hanging_foot + lantern_height - 0.02F}, {0.006, 3.35}}, 6)),
                             .material = metal};
    for (const float turn : {gallery_turns[0], gallery_turns[1], gallery_turns[2], west_turn}) {
        for (int bay = 0; bay < bay_count; ++bay) {
            const glm::vec3 below = glm::mat3(turned(turn)) * glm::vec3(bay_centre(bay), 0, -court_half);
            scene.add(chain, {.position = below});
            add_lantern(below + glm::vec3(0, hanging_foot, 0), 1, 200, 3.5F);
        }
    }
    for (const glm::vec3 place : {glm::vec3(0, 1.25, 2.2), {0.45, 0.85, 1.95}, {0.6, 1.1, -2.9}}) {
        add_lantern({place.x, 0, place.z}, place.y, 40 * place.y * place.y, 2.5F);
    }
}

} // namespace gloam::demo
