#include "demo/harbour.h"

#include "demo/materials.h"
#include "demo/meshes.h"

#include <gloam/bodies.h>
#include <gloam/shapes.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

using glm::vec2, glm::vec3;

/// With normals that follow from the points.
MeshData skin(glm::ivec2 steps, const std::function<vec3(vec2)>& point_at) {
    return surface(steps, [&](vec2 t) {
        const vec2 inside = glm::clamp(t, 0.01F, 0.99F);
        const auto along = [&](vec2 step) { return point_at(inside + step) - point_at(inside - step); };
        return SurfacePoint{point_at(t), glm::normalize(glm::cross(along({0.005, 0}), along({0, 0.005}))), 4.0F * t};
    });
}

Material paint(const vec3& color, float roughness) {
    return Material({.base_color = color, .roughness = roughness, .two_sided = true});
}

MeshData jetty() {
    constexpr int planks = 110;
    Random random(1);
    MeshData mesh = block({-0.7, 0.8, -4}, {0.7, 0.96, 22});
    for (int plank = 0; plank < planks; ++plank) {
        const vec3 middle(random.between(-0.06F, 0.06F), random.between(0.98F, 1),
                          (0.24F * static_cast<float>(plank)) - 4);
        append(mesh, block(middle - vec3(1, 0.03, 0.105), middle + vec3(1, 0.03, 0.105)));
        for (const float side : {-1.0F, 1.0F}) {
            if (const float top = random.between(1.35F, 1.7F); plank % 12 == 1) {
                append(mesh, lathe({{0.12, -4}, {0.1, top}, {0, top + 0.02F}}, 10), moved({side, 0, middle.z}));
            }
        }
    }
    return mesh;
}

/// Its bow is toward +Z.
void add_boat(Scene& scene, const Transform& place) {
    // `t.x` runs from the stern, and `t.y` from side to side.
    const auto hull = [](vec2 t) {
        const float fullness = std::sqrt(std::max(std::sin(pi * std::pow(t.x, 0.8F)), 0.0F)) * (1.15F - (0.4F * t.x));
        const float sheer = 0.4F + (1.2F * (t.x - 0.4F) * (t.x - 0.4F));
        return vec3(1.1F * fullness * std::cos(pi * t.y), sheer - (1.05F * fullness * std::sin(pi * t.y)),
                    6.4F * (t.x - 0.5F));
    };
    const auto deck = [&](vec2 t) { return glm::mix(hull({t.x, 1}), hull({t.x, 0}), t.y) - vec3(0, 0.04, 0); };
    const auto sail = [](vec3 tack, vec3 clew, vec3 head) {
        return skin({8, 12}, [=](vec2 t) {
            return glm::mix(glm::mix(tack, clew, t.x), head, t.y) +
                   vec3(0.45F * std::sin(pi * t.x) * std::sin(pi * (0.15F + (0.85F * t.y))) * (1 - (0.6F * t.y)), 0, 0);
        });
    };
    Entity boat = scene.add(Collider{.size = {2.1, 0.8, 5}}, place);
    boat.set(Body{.mass = 3600.0F});
    boat.set_name("boat");
    const auto add_part = [&](const MeshData& mesh, const Material& material) {
        scene.add(MeshInstance{.mesh = Mesh(mesh), .material = material}).set_parent(boat);
    };
    add_part(skin({32, 14}, hull), paint({0.55, 0.06, 0.035}, 0.35F));
    MeshData wood = skin({32, 1}, deck);
    append(wood, lathe({{0.06, 0.3}, {0.035, 7.4}, {0, 7.4}}, 8), moved({0, 0, 0.7}));
    append(wood, block({-0.5, 0.3, -1}, {0.5, 0.75, 0.4}));
    add_part(wood, paint({0.42, 0.27, 0.14}, 0.6F));
    MeshData sails = sail({0, 1.2, 0.62}, {0.7, 1.3, -2.7}, {0, 7.2, 0.64});
    append(sails, sail({0, 0.9, 3.1}, {0.6, 1.2, 0.6}, {0, 6.4, 0.76}));
    add_part(sails, Material({.base_color = {0.8, 0.77, 0.68}, .roughness = 0.9F, .two_sided = true}));
}

MeshData crate(float half) {
    MeshData mesh = block(vec3(0.03F - half), vec3(half - 0.03F));
    for (int edge = 0; edge < 12; ++edge) {
        vec3 middle(0);
        vec3 size(0.05F);
        size[edge % 3] = half - (0.001F * static_cast<float>(edge % 3));
        middle[(edge + 1) % 3] = (edge / 3 % 2 == 0 ? 1.0F : -1.0F) * (half - 0.05F);
        middle[(edge + 2) % 3] = (edge < 6 ? 1.0F : -1.0F) * (half - 0.05F);
        append(mesh, block(middle - size, middle + size));
    }
    return mesh;
}

} // namespace

void add_harbour(Scene& scene, const Transform& foot) {
    const auto beside = [&](const vec3& offset, float angle) {
        return Transform{foot.position + glm::dvec3(foot.rotation * offset),
                         foot.rotation * glm::quat_cast(turned(angle))};
    };
    const Material timber(tinted(mottled(), {0.36, 0.27, 0.19}));
    add_colliders(scene.add(MeshInstance{.mesh = Mesh(jetty()), .material = timber}, foot));
    add_boat(scene, beside({-5, 0.05, 23}, 0.4F));

    const MeshInstance box{.mesh = Mesh(crate(0.4F)), .material = Material(tinted(mottled(), {0.5, 0.33, 0.16}))};
    for (const vec3& offset : {vec3(7, 0.2, 16), vec3(8.4, 0.2, 17.5), vec3(4, 0.2, 20), vec3(0.3, 1.45, 20)}) {
        Entity entity = scene.add(box, beside(offset, offset.x));
        entity.set(Collider{.size = vec3(0.8F)});
        entity.set(Body{.mass = 130.0F});
    }
}

} // namespace gloam::demo
