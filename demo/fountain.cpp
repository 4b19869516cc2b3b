// The fountain at the courtyard's centre, and the brass armillary sphere that crowns it.

#include "demo/courtyard.h"
#include "demo/materials.h"

#include <gloam/shapes.h>

#include <cmath>

namespace gloam::demo {
namespace {

constexpr float water_height = 0.32F;
constexpr float pedestal_height = 0.95F;

MeshData stonework() {
    MeshData mesh = lathe({{fountain_radius, 0}, {fountain_radius, 0.07}, {1.4, 0.07}}, 64);
    append(mesh,
           lathe({{1.4, 0.3}, {1.46, 0.31}, {1.48, 0.35}, {1.46, 0.39}, {1.4, 0.4}, {1.24, 0.4}, {1.22, 0.25}}, 64));
    append(mesh, lathe({{0.3, 0.25},
                        {0.28, 0.36},
                        {0.17, 0.41},
                        {0.11, 0.48},
                        {0.15, 0.58},
                        {0.14, 0.66},
                        {0.09, 0.76},
                        {0.13, 0.84},
                        {0.24, 0.9},
                        {0.25, pedestal_height},
                        {0, pedestal_height}},
                       32));
    return mesh;
}

MeshData water() {
    return surface({64, 48}, [](glm::vec2 t) {
        const glm::vec3 outward(std::cos(2 * pi * t.x), 0, std::sin(2 * pi * t.x));
        const float slope = 0.06F * std::sin(50 * t.y + 2 * std::sin(6 * pi * t.x));
        return SurfacePoint{outward * 1.25F * t.y + glm::vec3(0, water_height, 0), outward * slope + glm::vec3(0, 1, 0),
                            t};
    });
}

/// A hoop around Y, rounded so that it catches the light from any side.
MeshData hoop(float radius, float width) {
    return surface({48, 10}, [=](glm::vec2 t) {
        const glm::vec3 outward(std::cos(2 * pi * t.x), 0, std::sin(2 * pi * t.x));
        const glm::vec3 up(0, 1, 0);
        const glm::vec2 turn(std::cos(2 * pi * t.y), std::sin(2 * pi * t.y));
        constexpr float thickness = 0.022F;
        return SurfacePoint{outward * (radius + thickness / 2 * turn.x) + up * (width / 2 * turn.y),
                            outward * (width * turn.x) + up * (thickness * turn.y), t};
    });
}

MeshData armillary_sphere() {
    constexpr float radius = 0.42F;
    const glm::mat4 centre = moved({0, pedestal_height + radius + 0.08F, 0});
    const glm::mat4 tilted = glm::rotate(centre, 0.6F, {1, 0, 0});
    MeshData mesh =
        lathe({{0.13, pedestal_height}, {0.04, pedestal_height + 0.03F}, {0.02, pedestal_height + 0.08F}}, 16);
    append(mesh, hoop(radius, 0.04F), glm::rotate(centre, pi / 2, {0, 0, 1}));
    append(mesh, hoop(radius + 0.02F, 0.04F), centre);
    append(mesh, hoop(radius - 0.02F, 0.03F), glm::rotate(tilted, pi / 2, {1, 0, 0}));
    append(mesh, hoop(radius - 0.04F, 0.08F), tilted);
    append(mesh, lathe({{0, -0.6}, {0.01, -0.58}, {0.01, 0.56}, {0.035, 0.56}, {0, 0.7}}, 10), tilted);
    append(mesh, shapes::sphere(0.1F, 24), centre);
    return mesh;
}

} // namespace

void add_fountain(Scene& scene) {
    const auto add = [&scene](const std::string& name, const MeshData& mesh, const MaterialData& material) {
        scene.add(MeshInstance{.mesh = Mesh(mesh), .material = Material(material)}).set_name(name);
    };
    add("fountain", stonework(), tinted(mottled(), {0.82, 0.76, 0.66}));
    MeshData tiles;
    append(tiles, lathe({{1.4, 0.07}, {1.4, 0.3}}, 64), turned(pi)); // The seam faces away from the cameras.
    add("fountain tiles", tiles, wall_tiles());
    add("water", water(), {.base_color = {0.005, 0.06, 0.08}, .roughness = 0.12F, .emission = {0, 5, 6}});
    add("armillary sphere", armillary_sphere(), {.base_color = {1, 0.68, 0.26}, .metallic = 1, .roughness = 0.35F});

    // Lamps under the water, aimed up so that none shines through the basin.
    for (const float turn : {0.0F, 2 * pi / 3, 4 * pi / 3}) {
        const glm::vec3 outward(std::cos(turn), 0, std::sin(turn));
        scene.add(SpotLight{.direction = glm::vec3(0, 1.1, 0) - outward,
                            .color = {0.9, 0.9, 0.7},
                            .candela = 170,
                            .range = 2.6F,
                            .outer_angle = 48,
                            .casts_shadows = false},
                  {.position = 0.9F * outward + glm::vec3(0, water_height - 0.02F, 0)});
    }
}

} // namespace gloam::demo
