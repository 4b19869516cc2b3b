// The shadows of point and spot lights.

#include "render/shadow_stage.h"
#include "render/shadows/atlas.h"
#include "support/scratch_folder.h"

#include <fstream>

namespace gloam::test {
namespace {

class LampShadows : public ShadowStage {
public:
    void expect_shadows_from(const glm::dvec3& lamp) {
        expect_shadows_of_rays([&](const glm::dvec3& point) { return lamp - point; },
                               [](double distance) { return 0.025 * distance; });
    }

    /// Of a real-time frame, which must look as if nothing had been kept.
    std::uint64_t maps_drawn() {
        settings.post.exposure = 2;
        renderer.resize(size);
        renderer.draw(scene, camera);
        Renderer fresh = engine().create_renderer({size});
        fresh.draw(scene, camera);
        const Image kept = renderer.picture();
        const Image expected = fresh.picture();
        for_each_pixel([&](int x, int y) { EXPECT_NEAR(kept.at(x, y).r, expected.at(x, y).r, 3) << x << ", " << y; });
        return renderer.stats().lamp_shadows.maps_drawn;
    }

    /// Lamps 2 m apart, each over a slab that shades the floor below it.
    std::vector<Entity> add_lamps(int side, const std::function<float(int)>& candela) {
        std::vector<Entity> lamps;
        const MeshInstance slab{Mesh(shapes::box({0.4, 0.02, 0.4})), lambertian(glm::vec3(0))};
        for (int index = 0; index < side * side; ++index) {
            const int row = index / side;
            const glm::dvec3 foot((2 * (index % side)) - side + 1, 0, (2 * row) - side + 1);
            lamps.push_back(
                scene.add(PointLight{.candela = candela(index), .range = 1.2F}, {foot + glm::dvec3(0, 0.8, 0)}));
            scene.add(slab, {foot + glm::dvec3(0, 0.5, 0)});
        }
        size = {16 * side, 16 * side};
        camera.lens.orthographic_height = static_cast<float>(2 * side);
        camera.eye.y = 0.4;
        return lamps;
    }
};

INSTANTIATE_TEST_SUITE_P(Modes, LampShadows, testing::Values(RasterMode::hardware, RasterMode::compute), mode_name);

TEST_P(LampShadows, FallWhereRaysSayAllRoundAPointLightAtAnyScale) {
    for (const double times : {1.0, 0.001, 1000.0}) {
        SCOPED_TRACE(times);
        scale = times;
        boxes.clear();
        floor.set_transform({.scale = glm::vec3(static_cast<float>(scale))});
        std::vector<Entity> all{scene.add(PointLight{}, {glm::dvec3(0.1, 0.9, 0) * scale})};
        for (const glm::dvec3 at :
             {glm::dvec3(1, 0, 0.2), {-1.2, 0, -0.9}, {0, 0, 1}, {0.4, 0, -1.3}, {-0.3, 0.3, 0}}) {
            all.push_back(
                add_box({(at - glm::dvec3(0.25, 0, 0.25)) * scale, (at + glm::dvec3(0.25, 0.45, 0.25)) * scale}));
        }
        camera = {.eye = glm::dvec3(0.5, 4, 1.5) * scale, .target = {0, 0, 0}};
        camera.lens.near_plane *= static_cast<float>(scale);
        expect_shadows_from(glm::dvec3(0.1, 0.9, 0) * scale);
        std::ranges::for_each(all, &Entity::destroy);
    }
}

TEST_P(LampShadows, FallWhereRaysSayUnderNarrowAndWideSpotLights) {
    add_box({{-0.8, 0, -0.6}, {0, 0.7, 0.6}});
    add_box({{0.5, 0.4, -1.6}, {1.1, 0.8, -0.9}});
    const glm::dvec3 place(-2, 2, 0.3);
    Entity lamp = scene.add({place});
    for (const float angle : {25.0F, 50.0F, 89.0F}) {
        for (const ShadingPath path : {ShadingPath::deferred, ShadingPath::forward}) {
            SCOPED_TRACE(angle);
            settings.shading.path = path;
            lamp.set(SpotLight{.direction = {1, -0.9, -0.1}, .outer_angle = angle});
            expect_shadows_from(place);
        }
    }
}

TEST_P(LampShadows, AreTheSameTenKilometresFromTheOrigin) {
    add_box({{-0.8, 0, -0.6}, {0, 0.7, 0.6}});
    scene.add(PointLight{.radius = 0.1F}, {{-2, 2, 0.3}});
    const HdrImage at_home = luminance();
    const glm::dvec3 far(7000.123, 50, -7200.456);
    for (Entity entity : scene.entities()) {
        entity.set_position(entity.transform().position + far);
    }
    camera.eye += far;
    camera.target += far;
    EXPECT_GE(agreement(at_home, luminance(), 0.01F), 0.999);
}

TEST_P(LampShadows, PenumbraeHaveTheirGeometricWidth) {
    constexpr double lamp_height = 5;
    constexpr float radius = 0.2F;
    settings.shadows.atlas = 4096;
    size = {400, 3};
    camera = {.eye = {0, 0.3, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .lens = {.orthographic_height = 0.015F}};
    scene.add(PointLight{.radius = radius}, {{0, lamp_height, 0}});
    Entity slab = add(shapes::box({4, 0.001, 4}), {});
    for (const double height : {1.5, 2.5, 3.5}) {
        slab.set_position({-2, height, 0});
        const double expected = 2 * radius * height / (lamp_height - height);
        EXPECT_NEAR(penumbra_width(visibility(), 1) * 0.005, expected, 0.1 * expected) << height;
    }
}

TEST_P(LampShadows, AreDrawnAgainOnlyWhereSomethingChanged) {
    std::vector<Entity> lamps = add_lamps(2, [](int) { return 10; });
    EXPECT_GE(maps_drawn(), 4);
    EXPECT_EQ(maps_drawn(), 0);

    camera.eye.x = camera.target.x = 0.05;
    scene.update(1);
    lamps[1].set(PointLight{.color = {1, 0, 0}, .candela = 7, .range = 1.2F});
    Entity pebble = add(shapes::box(glm::vec3(0.1F)), {}, {{30, 0, 0}});
    EXPECT_EQ(maps_drawn(), 0);

    pebble.set_position({-1.45, 0.15, -1});
    EXPECT_THAT(maps_drawn(), testing::AllOf(testing::Ge(1), testing::Le(2)));
    pebble.destroy();
    EXPECT_THAT(maps_drawn(), testing::AllOf(testing::Ge(1), testing::Le(2)));
    lamps[0].set_position({-0.8, 0.8, -1});
    EXPECT_THAT(maps_drawn(), testing::AllOf(testing::Ge(1), testing::Le(6)));
    lamps[0].destroy();
    EXPECT_EQ(maps_drawn(), 0);
}

TEST_P(LampShadows, FollowSkinsCutoutsAndMaterialsThatMoveWithTime) {
    scene.add(PointLight{.candela = 60}, {{0, 5, 0}});
    camera.eye.y = 2;
    auto expect_a_new_shadow = [&, before = Image()]() mutable {
        EXPECT_GT(maps_drawn(), 0);
        EXPECT_NE(std::exchange(before, renderer.picture()).pixels, renderer.picture().pixels);
        EXPECT_EQ(maps_drawn(), 0);
    };
    expect_a_new_shadow();

    MeshData plate = shapes::plane({0.4, 0.4});
    plate.joint_weights = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    Entity bone = scene.add({.position = {50, 3, 0}});
    Material cutout({.alpha_mode = AlphaMode::mask});
    add(plate, cutout).set(Skin{{bone}, {glm::mat4(1)}});
    bone.set_position({0.3, 3, 0});
    expect_a_new_shadow();
    cutout.set({.alpha = 0.1F, .alpha_mode = AlphaMode::mask});
    expect_a_new_shadow();

    const ScratchFolder folder;
    std::ofstream(folder.path() / "slide.material") << R"(
        option reach = 1;
        void vertex(inout Vertex vertex) { vertex.position.x -= 0.3 * time; }
        void surface(Point point, inout Surface surface) {})";
    add(shapes::plane({0.4, 0.4}), Material({.shader = engine().load_shader(folder.path() / "slide.material")}),
        {{0, 3, 0}});
    expect_a_new_shadow();
    scene.update(1);
    expect_a_new_shadow();
}

TEST_P(LampShadows, SixtyFourLampsCastAtOnce) {
    add_lamps(8, [](int) { return 1; });
    const HdrImage image = visibility();
    EXPECT_EQ(renderer.stats().lamp_shadows.shadowed, 64);
    for_each_pixel([&](int x, int y) {
        if (x % 16 == 8 && y % 16 == 8) {
            EXPECT_EQ(image.at(x, y).r, 0) << x << ", " << y;
            EXPECT_NEAR(image.at(x + 6, y).r, 1, 0.01) << x << ", " << y;
        }
    });
}

TEST_P(LampShadows, TheLeastImportantGiveWayFirst) {
    add_lamps(4, [](int index) { return static_cast<float>(1 + index); });
    settings.shadows.atlas = 256;
    const HdrImage image = visibility();
    const LampShadowStats stats = renderer.stats().lamp_shadows;
    EXPECT_GT(stats.dropped, 0);
    EXPECT_EQ(stats.shadowed + stats.dropped, 16);
    for (int index = 0; index < 16; ++index) {
        const float below = image.at((16 * (index % 4)) + 8, (16 * (index / 4)) + 8).r;
        EXPECT_NEAR(below, std::cmp_less(index, stats.dropped) ? 1 : 0, 0.001) << index;
    }

    // With more pixels each wants larger maps, and with a little room the brightest get them.
    size = {400, 400};
    settings.shadows.atlas = 512;
    (void)luminance();
    EXPECT_EQ(renderer.stats().lamp_shadows.dropped, 0);
    EXPECT_THAT(renderer.stats().lamp_shadows.reduced, testing::AllOf(testing::Gt(0), testing::Lt(16)));
}

TEST_P(LampShadows, ALampShinesOutOfItsBulbButNotOutOfARoom) {
    scene.add(PointLight{}, {{1, 1, 0}});
    Entity shell = add(shapes::sphere(0.2F), {}, {{1, 1, 0}});
    EXPECT_GT(center().r, 1);
    shell.set(MeshInstance{Mesh(shapes::sphere(0.2F)), Material({.two_sided = true})});
    EXPECT_EQ(center().r, 0);
}

TEST(Atlas, NeverOverlapsAndIsWholeAgainOnceAllIsGivenBack) {
    Random random;
    render::Atlas atlas(64);
    std::vector<render::Atlas::Tile> taken;
    for (int step = 0; step < 2000; ++step) {
        if (const auto tile = step % 3 > 0 ? atlas.take(1 << random.below(5)) : std::nullopt) {
            ASSERT_EQ(glm::clamp(tile->origin, 0, 64 - tile->side), tile->origin);
            for (const render::Atlas::Tile& other : taken) {
                ASSERT_TRUE(
                    glm::any(glm::greaterThanEqual(glm::max(tile->origin, other.origin),
                                                   glm::min(tile->origin + tile->side, other.origin + other.side))));
            }
            taken.push_back(*tile);
        } else if (!taken.empty()) {
            std::swap(taken[random.below(taken.size())], taken.back());
            atlas.give_back(taken.back());
            taken.pop_back();
        }
    }
    for (const render::Atlas::Tile& tile : taken) {
        atlas.give_back(tile);
    }
    EXPECT_TRUE(atlas.take(64));
    EXPECT_FALSE(atlas.take(1));
}

} // namespace
} // namespace gloam::test
