#include "core/access.h"
#include "render/stage.h"
#include "scene/mesh_state.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace gloam::test {
namespace {

const detail::MeshState& state_of(const Model& model, std::size_t node) {
    return *detail::Access::state(model.nodes.at(node).meshes.at(0).mesh);
}

const Model& tree_of(Species species) {
    static std::map<Species, Model> trees;
    return trees.contains(species) ? trees[species] : trees[species] = make_tree({.species = species});
}

/// Squares that face all ways, in a slab that is 1 m thick.
MeshData leaves_in_slab(int count, float leaf, float side) {
    Random random;
    MeshData mesh;
    const MeshData card = shapes::plane({leaf, leaf});
    for (int index = 0; index < count; ++index) {
        const glm::vec3 center = random.in_cube(-0.5F, 0.5F) * glm::vec3(side, 1, side);
        const float rise = random.between(-1, 1);
        const glm::quat rotation = glm::angleAxis(random.between(0, 6.28F), glm::vec3(0, 1, 0)) *
                                   glm::angleAxis(std::acos(rise), glm::vec3(1, 0, 0));
        for (const std::uint32_t corner : card.indices) {
            mesh.positions.push_back(center + (rotation * card.positions[corner]));
        }
    }
    return mesh;
}

TEST(Models, FollowTheirSettingsAndSeed) {
    for (const Species species : {Species::oak, Species::birch, Species::spruce}) {
        const Model& tree = tree_of(species);
        EXPECT_GE(state_of(tree, 0).source_triangle_count + state_of(tree, 1).source_triangle_count, 10'000);
    }
    for (const Species species : {Species::palm, Species::bush, Species::fern}) {
        const Model tree = make_tree({.species = species, .seed = 5, .height = 4.0F});
        const std::size_t last = tree.nodes.size() - 1;
        EXPECT_NEAR(std::ranges::max(std::span(state_of(tree, last).positions).first(500), {},
                                     [](glm::vec3 it) { return it.y; })
                        .y,
                    3.6, 1);
        EXPECT_EQ(state_of(make_tree({.species = species, .seed = 5, .height = 4.0F}), 0).positions,
                  state_of(tree, 0).positions);
        EXPECT_NE(state_of(make_tree({.species = species, .seed = 6, .height = 4.0F}), 0).positions,
                  state_of(tree, 0).positions);
        for (const float end : {0.0F, 1.0F}) {
            EXPECT_NO_THROW(make_tree({species, -1, {}, 0.25F + (1.75F * end), 1.25F - end, 4 * end}));
        }
    }
    EXPECT_EQ(make_tree({.species = Species::bush, .leafiness = 0}).nodes.size(), 1);
    EXPECT_THAT(error_of([] { make_tree({.spread = 0}); }), testing::HasSubstr("spread"));

    const Model rock = make_rock({.seed = 3, .size = {4, 2, 3}});
    EXPECT_TRUE(state_of(rock, 0).closed);
    EXPECT_THAT(state_of(rock, 0).bounds.min, is_near({-2, -0.5, -1.5}));
    EXPECT_THAT(state_of(rock, 0).bounds.max, is_near({2, 1.5, 1.5}));
    EXPECT_THAT(error_of([] { make_rock({.size = glm::vec3(0)}); }), testing::HasSubstr("size"));
}

/// Black shapes against a white sky, seen in parallel from +Z.
class Plants : public Stage {
public:
    Plants() {
        settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1), .lighting = false};
        settings.raster.mode = RasterMode::compute;
        look_at({0, 5, 0}, 12);
    }

    void look_at(const glm::dvec3& target, float height) {
        camera = {.eye = target + glm::dvec3(0, 0, 50), .target = target, .lens = {.orthographic_height = height}};
    }
    /// The share of the picture, this many pixels high, that hides the sky.
    double coverage(int side, int frames = 1) {
        size = {side, side};
        const HdrImage image = luminance(frames);
        return 1 - (std::accumulate(image.pixels.begin(), image.pixels.end(), glm::vec3(0)).g / std::pow(side, 2));
    }
    /// A pole 10 m high and 1 m wide.
    Entity add_pole(const Transform& transform = {}) {
        MeshData pole = shapes::sheet({1, 10}, {2, 41});
        for (glm::vec3& position : pole.positions) {
            position = glm::inverse(transform.rotation) * (position + glm::vec3(0, 5, 0)) / transform.scale;
        }
        return add(pole, Material({.two_sided = true, .sway = 10}), transform);
    }
    /// In metres: where the pole crosses the picture's middle row.
    double pole_x() {
        size = {400, 1};
        const HdrImage image = luminance();
        const auto first = std::ranges::find(image.pixels, glm::vec3(0)) - image.pixels.begin();
        return (static_cast<double>(first - 200) * *camera.lens.orthographic_height) + 0.5;
    }
};

TEST_F(Plants, ACutOutKeepsItsCoverageInEveryMipmap) {
    Random random;
    std::vector<glm::u8vec4> blotches(std::size_t{256} * 256);
    std::vector<glm::u8vec4> wires(blotches.size());
    for (int index = 0; index < 256 * 256; ++index) {
        const bool starts_blotch = index % 4 == 0 && index / 256 % 4 == 0;
        blotches[index].a = starts_blotch ? 255 * (random.below(4) / 3) : blotches[index & ~0x303].a;
        wires[index].a = index % 8 < 2 ? 255 : 0;
    }
    look_at({0, 0, 0}, 1);
    for (const auto& texels : {blotches, wires}) {
        const TextureMap map{.texture = texture_of(256, texels), .scale = glm::vec2(1.93F)};
        Entity card =
            add(shapes::sheet({1, 1}, {2, 2}), Material({.alpha_mode = AlphaMode::mask, .base_color_map = map}));
        for (const int side : {400, 90, 45, 23, 12}) {
            EXPECT_NEAR(coverage(side), 0.25, side > 20 ? 0.05 : 0.1) << side;
        }
        card.destroy();
    }
}

TEST_F(Plants, ACrownCoversAsMuchFromFarWithFarFewerTriangles) {
    for (const Species species : {Species::oak, Species::birch, Species::spruce, Species::palm}) {
        Entity tree = scene.add(tree_of(species));
        look_at({0, 10, 0}, 26);
        const double near = coverage(500);
        const auto meshlets = renderer.stats().visible_meshlets;
        EXPECT_NEAR(coverage(150, 2) / near, 1, 0.1) << choice_names(species)[static_cast<int>(species)];
        EXPECT_NEAR(coverage(50, 4) / near, 1, 0.15) << choice_names(species)[static_cast<int>(species)];
        EXPECT_LT(renderer.stats().visible_meshlets * (species == Species::palm ? 1 : 8), meshlets);
        tree.destroy();
    }
}

TEST_F(Plants, AnImportedTreeKeepsItsShapeAndGainsLeavesAndLevels) {
    const Transform z_up{
        .position = {0, 5, 0}, .rotation = glm::angleAxis(1.57F, glm::vec3(1, 0, 0)), .scale = {-0.01, 0.01, 0.01}};
    const MeshInstance leaves{Mesh(leaves_in_slab(1500, 20, 800)), Material({.two_sided = true})};
    const Model model{.nodes = {{.transform = z_up},
                                {.parent = 0, .meshes = {leaves}},
                                {.parent = 0, .transform = {.position = {0, 99, 0}}, .meshes = {leaves}},
                                {.meshes = {{Mesh(shapes::cylinder(0.2F, 8))}}}}};
    const Model plant = make_plant(model);
    ASSERT_EQ(plant.nodes.size(), 2);
    EXPECT_EQ(leaves.mesh.level_triangle_counts().size(), 1);
    EXPECT_LT(plant.nodes[0].meshes[0].mesh.level_triangle_counts().back(), 100);
    EXPECT_GT(plant.nodes[0].meshes[0].material.data().subsurface, 0);
    EXPECT_EQ(plant.nodes[1].meshes[0].material.data().subsurface, 0);
    EXPECT_GT(plant.nodes[1].meshes[0].material.data().sway, 0);

    settings.lod.enabled = false;
    Entity given = scene.add(model);
    const HdrImage before = luminance();
    given.destroy();
    scene.add(plant);
    EXPECT_GT(agreement(luminance(), before, 0), 0.995);
}

TEST_F(Plants, LeanDownwindByTheirSwayHoweverTheirMeshIsTurned) {
    for (const Transform& place :
         {Transform{}, Transform{.rotation = glm::angleAxis(1.0F, glm::vec3(0.6, 0, 0.8)), .scale = glm::vec3(3)}}) {
        Entity pole = add_pole(place);
        for (const auto& [speed, height] : {std::pair(0.0F, 9.0), {10.0F, 9.0}, {-5.0F, 9.0}, {10.0F, 0.3}}) {
            settings.wind = {.velocity = {speed, 0, 0}, .gusts = 0};
            look_at({0, height, 0}, 0.02F);
            double sum = 0;
            for (int moment = 0; moment < 4; ++moment) {
                scene.update(256.0 / 83 / 4);
                sum += pole_x();
            }
            const double full = glm::radians(10.0) * speed / 10 * height * height / (height + 3);
            EXPECT_NEAR(sum / 4, 0.78 * full, 0.04) << speed << " " << height;
        }
        pole.destroy();
    }
}

TEST_F(Plants, MotionVectorsFollowTheSway) {
    add_pole();
    settings.wind = {.velocity = {14, 0, 0}, .gusts = 0.5F};
    look_at({0, 9, 0}, 0.02F);
    double fastest = 0;
    for (int step = 0; step < 6; ++step) {
        scene.update(0.4);
        settings.debug.view = DebugView::none;
        const double before = pole_x();
        settings.debug.view = DebugView::motion;
        renderer.draw(scene, camera);
        scene.update(0.05);
        renderer.draw(scene, camera);
        const Image motion = renderer.picture();
        settings.debug.view = DebugView::none;
        const double after = pole_x();
        EXPECT_NEAR((motion.at(static_cast<int>(200 + ((after - 0.45) / 0.02)), 0).r - 128) / 8.0,
                    (after - before) / 0.02, 1.1);
        fastest = std::max(fastest, std::abs(after - before) / 0.02);
    }
    EXPECT_GT(fastest, 2.5);
}

TEST_F(Plants, AStormLosesNothingToCullingAndBothRasterisersAgree) {
    scene.add(make_plant(tree_of(Species::bush), {.sway = 20, .flutter = 0.3F}));
    settings.wind = {.velocity = {40, 0, 0}};
    scene.update(1);
    look_at({1.5, 1.5, 0}, 1);
    EXPECT_GT(coverage(96), 0.03);
    const HdrImage culled = luminance();
    settings.raster.culling = false;
    EXPECT_EQ(agreement(luminance(), culled, 0), 1);
    settings.raster.mode = RasterMode::hardware;
    EXPECT_GT(agreement(luminance(), culled, 0), 0.99);
}

TEST_F(Plants, WindRedrawsTheMapsOfLampsButNoVoxels) {
    scene.add(tree_of(Species::bush));
    add_floor({}, 8);
    scene.add(PointLight{.range = 9}, {.position = {0, 4, 0}});
    settings.gi = {.reflections = false, .voxel_size = 0.5F};
    renderer.resize({16, 16});
    for (const float speed : {0.0F, 9.0F}) {
        settings.wind.velocity.x = speed;
        for (int frame = 0; frame < 2; ++frame) {
            scene.update(0.1);
            renderer.draw(scene, camera);
        }
        EXPECT_EQ(renderer.stats().bricks_voxelized, 0);
        EXPECT_EQ(renderer.stats().lamp_shadows.maps_drawn > 0, speed > 0);
    }
}

TEST_F(Plants, ACanopyPassesTheSkylightThatItsLeavesDo) {
    // A leaf area index of 2. Over the sky, exp(-1 / cosine) averages to 2 E3(1).
    constexpr double passed = 0.219;
    const Material leaf({.base_color = glm::vec3(0),
                         .specular = 0,
                         .alpha_mode = AlphaMode::mask,
                         .two_sided = true,
                         .subsurface = 1e-3F});
    scene.add(MeshInstance{Mesh(leaves_in_slab(7200, 0.4F, 24), {}), leaf}, {.position = {0, 2, 0}});
    add_floor(lambertian(glm::vec3(1)), 24);
    settings.sky.lighting = true;
    camera = {.eye = {0, 1, 0}, .target = {0, 0, 0}, .lens = {.orthographic_height = 10.0F}};
    for (const float voxel : {0.25F, 0.5F}) {
        settings.gi = {.reflections = false, .voxel_size = voxel};
        EXPECT_NEAR(1 - coverage(24), passed, 0.06) << voxel;
    }
}

TEST_F(Plants, LeavesGlowAgainstTheSun) {
    scene.add(tree_of(Species::fern));
    settings.sky.mode = SkyMode::none;
    camera = {.eye = {0, -3, 0}, .target = {0, 0, 0}, .lens = {.orthographic_height = 1.5F}};
    scene.add(Sun{.direction = {0, -1, 0}, .lux = 100});
    const HdrImage image = luminance();
    EXPECT_GT(count_pixels(image, [](const glm::vec3& it) { return it.g > 1 && it.g > it.r && it.r > 3 * it.b; }), 100);
}

} // namespace
} // namespace gloam::test
