#include "demo/skirt.h"

#include "demo/meshes.h"
#include "demo/placing.h"

#include <gloam/animator.h>
#include <gloam/shapes.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

constexpr float hips_height = 0.97F;
constexpr float waist_height = 1.06F;

/// A flared tube, in the model's space.
MeshData skirt_mesh() {
    constexpr float length = 0.46F;
    MeshData mesh = shapes::sheet({1, 1}, {49, 17});
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const float down = mesh.uv0[vertex].y;
        const float angle = 2 * pi * mesh.uv0[vertex].x;
        const glm::vec2 outward(std::sin(angle), std::cos(angle));
        const glm::vec2 across = outward * (glm::vec2(0.135F, 0.098F) + (0.22F * std::pow(down, 0.8F)));
        mesh.positions[vertex] = {across.x, waist_height - (length * down), across.y};
        mesh.normals[vertex] = glm::normalize(glm::vec3(outward.x, 0.55F, outward.y));
    }
    mesh.tangents.clear();
    const std::size_t count = mesh.positions.size();
    mesh.joint_weights = {{std::vector(count, glm::u16vec4(0)), std::vector(count, glm::vec4(1, 0, 0, 0))}};
    return mesh;
}

/// Red, with two stripes above the hem.
Material skirt_material() {
    Image bands{.size = {1, 64}, .pixels = std::vector(64, glm::u8vec4(196, 44, 40, 255))};
    for (const int row : {50, 54, 55, 56, 57}) {
        bands.at(0, row) = {240, 190, 90, 255};
    }
    return Material({.name = "skirt",
                     .base_color = glm::vec3(1),
                     .roughness = 0.7F,
                     .specular = 0.5F,
                     .subsurface = 0.3F,
                     .subsurface_color = glm::vec3(1),
                     .base_color_map = {.texture = Texture(std::move(bands)), .wrap_v = TextureWrap::clamp}});
}

/// From `from` to `to` in the bone's space.
void add_capsule(Scene& scene, const Entity& bone, const glm::vec3& from, const glm::vec3& to, float radius) {
    const ClothCollider capsule{.shape = ClothColliderShape::capsule,
                                .radius = radius,
                                .height = glm::distance(from, to) + (2 * radius),
                                .friction = 0.1F};
    scene.add(capsule, {(from + to) / 2.0F, glm::quat(glm::vec3(0, 1, 0), glm::normalize(to - from))}).set_parent(bone);
}

} // namespace

Entity add_skirt(Scene& scene, const Entity& figure) {
    const Entity hips = find_bone(figure, "hips");
    add_capsule(scene, hips, {-0.045, -0.02, -0.006}, {0.045, -0.02, -0.006}, 0.105F);
    for (const std::string side : {".l", ".r"}) {
        add_capsule(scene, find_bone(figure, "shin" + side), {0, -0.4, -0.005}, {0, 0, -0.005}, 0.06F);
        add_capsule(scene, find_bone(figure, "thigh" + side), {0, -0.4, 0.004}, {0, -0.05, 0.004}, 0.08F);
    }

    Entity skirt = add_child(scene, figure, MeshInstance{Mesh(skirt_mesh(), {}), skirt_material()});
    skirt.set_name("skirt");
    skirt.set(Skin{{hips}, {moved({0, -hips_height, 0})}});
    skirt.set(Cloth{});
    add_child(scene, skirt, ClothPin{.size = {1, 0.01F, 1}}, {0, waist_height, 0});
    return skirt;
}

} // namespace gloam::demo
