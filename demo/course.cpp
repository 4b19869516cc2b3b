#include "demo/course.h"

#include "demo/flagpole.h"
#include "demo/materials.h"
#include "demo/meshes.h"
#include "demo/placing.h"

#include <gloam/physics.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

constexpr float deck_height = 2;

/// Rises along +X from the origin.
MeshData wedge(float height, float degrees, float width) {
    const float run = height / std::tan(glm::radians(degrees));
    MeshData mesh = surface({1, 1}, [&](glm::vec2 t) {
        return SurfacePoint{{run * t.x, height * t.x, width * (t.y - 0.5F)},
                            {-height, run, 0},
                            t * glm::vec2(std::hypot(run, height), width)};
    });
    for (const float side : {-1.0F, 1.0F}) {
        append(mesh, surface({1, 1}, [&](glm::vec2 t) {
                   const glm::vec2 point(run * t.x, height * t.x * t.y);
                   return SurfacePoint{{point, side * width / 2}, {0, 0, side}, point};
               }));
    }
    return mesh;
}

/// Planks within a frame.
MeshData course_crate(float size) {
    const float half = size / 2;
    const float beam = 0.12F * size;
    MeshData mesh;
    const auto add = [&mesh](const glm::vec3& low, const glm::vec3& high, float shade, const glm::mat4& turn) {
        MeshData part = block(low, high);
        part.colors.assign(part.positions.size(), glm::vec4(glm::vec3(shade), 1));
        append(mesh, part, turn);
    };
    const float inner = half - (0.3F * beam);
    for (const float plank : {-2.0F, -1.0F, 0.0F, 1.0F}) {
        add({-inner, (plank * inner / 2) + 0.004F, -inner}, {inner, ((plank + 1) * inner / 2) - 0.004F, inner},
            0.85F + (0.15F * std::sin(5 * plank)), glm::mat4(1));
    }
    for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
        const glm::mat4 turn = turned(quarter * pi / 2);
        add({half - beam, -half, half - beam}, glm::vec3(half), 0.5F, turn);
        add({beam - half, half - beam, half - beam}, {half - beam, half, half}, 0.55F, turn);
        add({beam - half, -half, half - beam}, {half - beam, beam - half, half}, 0.55F, turn);
    }
    return mesh;
}

class Builder {
public:
    Builder(Scene& scene, Entity site) : scene_(&scene), site_(std::move(site)) {}

    /// Steps all round lead down into the shallows, and back.
    void add_terrace() {
        add(block({-17, -0.1, -21}, {15, 0, 7}), Material(floor_tiles()));
        for (const float step : {1.0F, 2.0F, 3.0F, 4.0F}) {
            const glm::vec3 out(0.5F * step, 0, 0.5F * step);
            add(block(glm::vec3(-17, -1.5, -21) - out, glm::vec3(15, 0.17F - (0.2F * step), 7) + out), stone_);
        }
        add_flagpole(*scene_, add_part({-13, -0.2, -16.5}));
    }

    /// Stairs up, a slope down, and a wall to end at.
    void add_lane() {
        constexpr float rise = 0.15F;
        constexpr int steps = 6;
        MeshData stairs;
        for (int index = 0; index < steps; ++index) {
            const auto step = static_cast<float>(index);
            append(stairs, block({-5 + (0.36F * step), step * rise, -1.4}, {0, (step + 1) * rise, 1.4}));
        }
        add(stairs, stone_);
        add(wedge(steps * rise, 12, 2.8F), painted({0.1, 0.3, 0.16}),
            {.position = {steps * rise / std::tan(glm::radians(12.0)), 0, 0}, .rotation = turned(pi)});
        add(block({14, 0, -4}, {14.5, 0.6, 4}), tiles_);
    }

    /// Green and yellow can be walked up. Red is too steep.
    void add_slopes() {
        add(block({-14, 0, -11}, {-4, deck_height, -8}), tiles_);
        add(block({-14.1, deck_height - 0.15F, -11.1}, {-3.9, deck_height + 0.005F, -7.99}), stone_);
        for (double x = -12.4;
             const auto& [degrees, color] :
             {std::pair(25.0F, glm::vec3(0.1, 0.3, 0.16)), {40.0F, {0.65, 0.42, 0.06}}, {60.0F, {0.5, 0.07, 0.05}}}) {
            add(wedge(deck_height, degrees, 2.6F), painted(color),
                {.position = {x, 0, -8 + (deck_height / std::tan(glm::radians(degrees)))}, .rotation = turned(pi / 2)});
            x += 3.4;
        }
        add(block({6, 0, -11}, {9, deck_height, -8}), tiles_);
        add(block({5.9, deck_height - 0.15F, -11.1}, {9.1, deck_height + 0.005F, -7.9}), stone_);
    }

    /// A ferry between the decks, a lift beside the farther one, and a turntable.
    void add_platforms() {
        const MeshData slab = block({-1.2, -0.25, -1.2}, {1.2, 0, 1.2});
        shuttle(add(slab, blue_), {-2.65, deck_height, -9.5}, {4.65, deck_height, -9.5});
        shuttle(add(slab, blue_), {10.4, deck_height, -9.5}, {10.4, 0.2, -9.5});
        Entity turntable = add(lathe({{2, 0}, {2, 0.2}, {0, 0.2}}, 8), blue_, {.position = {2, 0, -15.5}});
        turntable.set(Collider{.shape = ColliderShape::convex});
        turntable.set(Body{.type = BodyType::kinematic});
        Physics(*scene_).set_spin(turntable, {0, 30, 0});
    }

    void add_crates() {
        constexpr float size = 0.7F;
        const MeshInstance box{Mesh(course_crate(size)), Material(tinted(mottled(), {0.55, 0.32, 0.13}))};
        const auto put = [&](const glm::dvec3& foot, float yaw) {
            Entity entity = scene_->add(box, {foot + glm::dvec3(0, size / 2, 0), turned(yaw)});
            entity.set_parent(site_);
            entity.set(Collider{.size = glm::vec3(size)});
            entity.set(Body{.mass = 12.0F});
        };
        for (const glm::dvec3& heap : {glm::dvec3(9, 0, -0.7), glm::dvec3(-2.5, 0, -4.6)}) {
            for (const auto& [across, level] :
                 {std::pair(-1.0, 0.0), {0.0, 0.0}, {1.0, 0.0}, {-0.5, 1.0}, {0.5, 1.0}, {0.0, 2.0}}) {
                put(heap + glm::dvec3(0, level * size, across * 0.82), static_cast<float>(0.1 * across - 0.12 * level));
            }
        }
        put({-8.2, 0, -2.6}, 0.5F);
    }

    /// The lake's bed, and unseen walls far out on it.
    void add_shallows() {
        constexpr float reach = 80;
        add_child(*scene_, site_, Collider{.size = {2 * reach, 2, 2 * reach}}, {0, -1.85, 0});
        for (const float side : {-reach, reach}) {
            add_child(*scene_, site_, Collider{.size = {1, 20, 2 * reach}}, {side, 0, 0});
            add_child(*scene_, site_, Collider{.size = {2 * reach, 20, 1}}, {0, 0, side});
        }
    }

private:
    Entity add_part(const glm::dvec3& position) {
        Entity part = scene_->add({.position = position});
        part.set_parent(site_);
        return part;
    }

    Entity add(const MeshData& mesh, const Material& material, const Transform& place = {}) {
        Entity entity = add_part({});
        entity.set_transform(place);
        entity.set(MeshInstance{Mesh(mesh, {}), material});
        return entity;
    }

    [[nodiscard]] Material painted(const glm::vec3& color) const { return Material(tinted(stone_.data(), color)); }

    /// It eases from end to end, and waits at each.
    static void shuttle(Entity platform, const glm::vec3& from, const glm::vec3& to) {
        Track track;
        for (int key = 0; key <= 120; ++key) {
            const float seconds = 0.1F * static_cast<float>(key);
            const glm::vec3 place = glm::mix(to, from, glm::smoothstep(0.7F, 5.3F, std::abs(seconds - 6)));
            track.times.push_back(seconds);
            track.values.insert(track.values.end(), {place.x, place.y, place.z});
        }
        platform.set_position(from);
        platform.set(Collider{.shape = ColliderShape::convex});
        platform.set(Body{.type = BodyType::kinematic});
        platform.play(Clip({.name = "shuttle", .tracks = {track}}));
    }

    Scene* scene_;
    Entity site_;
    Material stone_{tinted(mottled(), {0.56, 0.51, 0.43})};
    Material tiles_{wall_tiles()};
    Material blue_ = painted({0.04, 0.17, 0.42});
};

} // namespace

void add_course(Scene& scene, const Entity& site) {
    Builder builder(scene, site);
    builder.add_terrace();
    builder.add_lane();
    builder.add_slopes();
    builder.add_platforms();
    builder.add_crates();
    builder.add_shallows();
    add_colliders(site);
}

} // namespace gloam::demo
