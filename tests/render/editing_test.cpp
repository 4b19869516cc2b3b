// The GPU's copy of a scene follows every kind of change.

#include "render/stage.h"

#include <array>

namespace gloam::test {
namespace {

class Editing : public Stage {
public:
    MaterialData any_material() {
        MaterialData data{.base_color = random.in_cube(0, 1), .two_sided = random.below(2) == 0};
        if (random.below(2) == 0) {
            data.base_color_map.texture = texture_of(2, {{200, 90, 0, 255}, {0, 90, 200, 0}});
        }
        data.alpha_mode = random.below(3) == 0 ? AlphaMode::mask : AlphaMode::opaque;
        return data;
    }

    void edit_at_random() {
        const Transform place{.position = random.in_cube(-2, 2), .rotation = random.rotation()};
        const std::vector<Entity> all = scene.entities();
        Entity entity = all.size() < 25 ? scene.add(place) : all[random.below(all.size())];
        Material& material = materials.at(random.below(materials.size()));
        switch (random.below(10)) {
        case 0:
            entity.destroy();
            break;
        case 1:
            entity.set_transform(place);
            break;
        case 2:
            material.set(any_material());
            break;
        case 3:
            entity.set(PointLight{.color = random.in_cube(0, 1), .candela = 3});
            break;
        case 4:
            entity.set(SpotLight{.candela = 5, .range = 3});
            break;
        case 5:
            entity.remove<MeshInstance>();
            entity.remove<PointLight>();
            break;
        default:
            entity.set(MeshInstance{meshes.at(random.below(meshes.size())), material});
        }
    }

    /// The same contents, with no past.
    [[nodiscard]] Scene rebuilt() const {
        Model model;
        for (const Entity& entity : scene.entities()) {
            model.nodes.push_back({.transform = entity.transform(),
                                   .meshes = {entity.get<MeshInstance>().value_or(MeshInstance{})},
                                   .point_light = entity.get<PointLight>(),
                                   .spot_light = entity.get<SpotLight>()});
        }
        Scene copy = engine().create_scene();
        copy.add(model);
        copy.settings() = settings;
        return copy;
    }

    Random random;
    std::array<Mesh, 3> meshes{Mesh(shapes::box()), Mesh(shapes::sphere(0.6F, 24)), Mesh(shapes::plane())};
    std::array<Material, 4> materials;
};

TEST_F(Editing, AnEditedSceneLooksLikeOneBuiltAfresh) {
    settings.lights.ambient = glm::vec3(0.1F);
    for (int round = 0; round < 30; ++round) {
        for (int edit = 0; edit < 12; ++edit) {
            edit_at_random();
        }
        const HdrImage edited = luminance();
        ASSERT_EQ(agreement(edited, renderer.render_luminance(rebuilt(), camera, {.frames = 1}), 1e-4F), 1) << round;
    }
    EXPECT_GT(renderer.stats().instances, 5);
    EXPECT_GT(renderer.stats().lights, 2);
}

TEST_F(Editing, WhatIsSentFollowsTheChangeAndNotTheScene) {
    const MeshInstance pebble{Mesh(shapes::box(glm::vec3(0.1F)))};
    std::vector<Entity> pebbles;
    std::vector<Entity> lamps;
    const auto bytes_for_an_edit = [&](std::size_t count) {
        while (pebbles.size() < count) {
            pebbles.push_back(scene.add(pebble, {{0, 50, 0}}));
            lamps.push_back(scene.add(PointLight{.range = 1}, {{0, 90, 0}}));
        }
        renderer.resize(size);
        renderer.draw(scene, camera);
        renderer.draw(scene, camera);
        EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
        pebbles[count / 2].set_position({1, 50, 0});
        lamps[count / 2].set_position({1, 90, 0});
        std::exchange(pebbles[count / 4], scene.add(pebble, {{0, 60, 0}})).destroy();
        std::exchange(lamps[count / 4], scene.add(PointLight{.range = 1}, {{0, 95, 0}})).destroy();
        renderer.draw(scene, camera);
        const std::uint64_t bytes = renderer.stats().uploaded_bytes;
        renderer.draw(scene, camera);
        return bytes;
    };
    const std::uint64_t few = bytes_for_an_edit(320);
    EXPECT_GT(few, 0);
    EXPECT_LT(bytes_for_an_edit(16'000), 2 * few);
}

TEST_F(Editing, WhatLeavesTheSceneLeavesTheGpu) {
    const auto settled_memory = [this] {
        for (int frame = 0; frame < 3; ++frame) {
            luminance();
        }
        return renderer.stats().gpu_memory_mb;
    };
    std::vector<double> emptied;
    for (int round = 0; round < 3; ++round) {
        const Texture large = texture_of(1024, std::vector<glm::u8vec4>(std::size_t{1024} * 1024));
        Entity floor = add_floor(Material({.base_color_map = {large}}));
        const double full = settled_memory();
        floor.destroy();
        emptied.push_back(settled_memory());
        EXPECT_LT(emptied.back(), full - 4);
    }
    EXPECT_NEAR(emptied.back(), emptied.front(), 0.1);
}

} // namespace
} // namespace gloam::test
