#include "demo/flagpole.h"

#include "demo/materials.h"
#include "demo/meshes.h"
#include "demo/placing.h"

#include <gloam/shapes.h>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <utility>

namespace gloam::demo {
namespace {

constexpr glm::vec2 flag_size{7.5F, 4.5F};
constexpr float pole_height = 11;
constexpr float pole_radius = 0.09F;

/// A sun that sets on water. `place` is from the middle, in heights of the flag.
glm::vec3 flag_color(glm::vec2 place) {
    const auto inside = [](float depth) { return glm::smoothstep(-0.002F, 0.002F, depth); };
    const glm::vec3 gold(0.9F, 0.55F, 0.12F);
    const glm::vec2 from_sun = place - glm::vec2(-0.2F, -0.1F);
    const float radius = glm::length(from_sun);
    const float ray = radius * std::sin(11 * std::atan2(from_sun.y, from_sun.x)) / 11;

    glm::vec3 sky = glm::mix(glm::vec3(0.3F, 0.02F, 0.16F), glm::vec3(0.62F, 0.05F, 0.1F), inside(ray));
    sky = glm::mix(sky, gold, inside(0.26F - radius));
    const float depth = (0.015F * std::sin(22 * place.x)) - from_sun.y;
    const glm::vec3 sea =
        glm::mix(glm::vec3(0.01F, 0.17F, 0.2F), gold,
                 inside((std::sin(47 * depth) - 0.45F) / 47) * inside(0.3F - (0.7F * depth) - std::abs(from_sun.x)));
    return glm::mix(sky, sea, inside(depth));
}

Material flag_material() {
    Image image{.size = {1000, 600}};
    const glm::vec2 size(image.size.width, image.size.height);
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const glm::vec2 place = (glm::vec2(x, y) + 0.5F - size / 2.0F) / glm::vec2(size.y, -size.y);
            image.pixels.emplace_back(glm::round(255.0F * glm::convertLinearToSRGB(flag_color(place))), 255);
        }
    }
    return Material({.name = "flag",
                     .base_color = glm::vec3(1),
                     .roughness = 0.65F,
                     .specular = 0.5F,
                     .subsurface = 0.5F,
                     .subsurface_color = glm::vec3(1),
                     .base_color_map = {.texture = Texture(std::move(image)),
                                        .wrap_u = TextureWrap::clamp,
                                        .wrap_v = TextureWrap::clamp}});
}

} // namespace

void add_flagpole(Scene& scene, const Entity& site) {
    const auto add_part = [&](const MeshData& mesh, const MaterialData& material, float height = 0) {
        add_child(scene, site, MeshInstance{.mesh = Mesh(mesh), .material = Material(material)}, {0, height, 0});
    };
    add_part(
        lathe({{3, -3}, {3, 0.4}, {2.3, 0.4}, {2.3, 0.7}, {1.6, 0.7}, {1.6, 1}, {0.5, 1}, {0.4, 1.9}, {0, 1.9}}, 48),
        tinted(mottled(), {0.5, 0.45, 0.38}));
    add_part(lathe({{1.6F * pole_radius, 1.9}, {pole_radius, pole_height}}, 24),
             {.base_color = glm::vec3(0.8F), .roughness = 0.35F});
    add_part(shapes::sphere(0.2F), {.base_color = {1, 0.72, 0.3}, .metallic = 1, .roughness = 0.25F},
             pole_height + 0.15F);
    add_child(scene, site,
              ClothCollider{.shape = ClothColliderShape::capsule, .radius = pole_radius, .height = pole_height},
              {0, pole_height / 2, 0});

    Entity flag = add_child(scene, site, MeshInstance{Mesh(shapes::sheet(flag_size, {101, 61}), {}), flag_material()},
                            {(flag_size.x / 2) + (1.2 * pole_radius), pole_height - 0.15 - (flag_size.y / 2), 0});
    flag.set_name("flag");
    flag.set(Cloth{.bend = 0.3F});
    add_child(scene, flag, ClothPin{.size = {0.02F, flag_size.y, 0.02F}}, {-flag_size.x / 2, 0, 0});
}

} // namespace gloam::demo
