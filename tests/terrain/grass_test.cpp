#include "terrain/survey.h"

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

class Meadow : public Survey {
public:
    Meadow() {
        ground.set(grass);
        settings.grass.distance = 40.0F;
        look_down_on({16, 16}, 3, 3);
    }

    /// The points that blades show, with their heights above the ground.
    std::vector<glm::dvec3> blades() {
        std::vector<glm::dvec3> found;
        const Points drawn = points();
        const HdrImage paints = colors();
        for_each_pixel([&](int x, int y) {
            if (const auto& point = drawn.at(x, y); point && paints.at(x, y).g > 0) {
                found.emplace_back(point->x, point->y - field.height_at({point->x, point->z}), point->z);
            }
        });
        return found;
    }

    static double count(const std::vector<glm::dvec3>& all, const std::function<bool(const glm::dvec3&)>& test) {
        return static_cast<double>(std::ranges::count_if(all, test));
    }

    HeightField field = plain(65, 1);
    PaintMap density{{.size = {257, 257}, .extent = {64, 64}, .values = std::vector(257UL * 257, 1.0F)}};
    Entity ground = scene.add(Terrain{.height_field = field, .layers = {{lambertian({0.5, 0, 0})}}, .variation = 0});
    Grass grass{.density_map = density, .density = 200, .width = 0.03F};
};

TEST_F(Meadow, FollowsItsDensityMapRuleAndLayer) {
    const auto near = [](double x, double radius) {
        return [=](const glm::dvec3& it) { return std::hypot(it.x - x, it.z - 16) < radius; };
    };
    const std::vector full = blades();
    EXPECT_GT(count(full, near(15, 0.4)), 40);
    density.paint({.center = {15, 16}, .radius = 1.1F, .hardness = 1}, 0);
    const std::vector mown = blades();
    EXPECT_EQ(count(mown, near(15, 0.4)), 0);
    EXPECT_EQ(count(mown, near(17.2, 0.4)), count(full, near(17.2, 0.4)));

    grass.rule.min_height = 5;
    ground.set(grass);
    EXPECT_TRUE(blades().empty());
    ground.set(Grass{.layer = 1});
    EXPECT_TRUE(blades().empty());
    ground.remove<Grass>();
    scene.add(Grass{.layer = 0}).set_parent(ground);
    EXPECT_FALSE(blades().empty());
    settings.grass.enabled = false;
    EXPECT_TRUE(blades().empty());
}

TEST_F(Meadow, StandsOnTheGroundAfterAnEdit) {
    const std::vector before = blades();
    field.lower({.center = {16, 16}, .radius = 8, .hardness = 1}, 2);
    camera.eye.y -= 2;
    camera.target.y -= 2;
    const std::vector after = blades();
    ASSERT_GT(before.size(), 500);
    EXPECT_NEAR(after.size(), before.size(), 5);
    EXPECT_EQ(count(after, [](const glm::dvec3& it) { return it.y < -0.01 || it.y > 0.7; }), 0);
}

TEST_F(Meadow, BendsUnderACharacterAndRisesAgain) {
    ground.set(Collider{.shape = ColliderShape::height_field, .height_field = field});
    camera.lens.orthographic_height = 1;
    const auto standing = [&] {
        return count(blades(),
                     [](const glm::dvec3& it) { return std::hypot(it.x - 16, it.z - 16) < 0.4 && it.y > 0.12; });
    };
    const double untouched = standing();
    ASSERT_GT(untouched, 30);
    Entity walker = scene.add(Character{.radius = 0.5F}, {{16, 0, 16}});
    scene.update(0.1);
    EXPECT_LT(standing(), 0.1 * untouched);
    walker.destroy();
    scene.update(0.1);
    EXPECT_LT(standing(), 0.2 * untouched);
    scene.update(3);
    EXPECT_EQ(standing(), untouched);
}

TEST_F(Meadow, LeansWithTheWindAndTellsItsMotion) {
    density.erase({.radius = 200, .hardness = 1});
    density.paint({.center = {16, 16}, .radius = 0.4F, .hardness = 1}, 1);
    const auto mean_x = [&] {
        const std::vector all = blades();
        double sum = 0;
        for (const glm::dvec3& point : all) {
            sum += point.x;
        }
        return sum / static_cast<double>(all.size());
    };
    const auto moving_pixels = [&] {
        settings.debug.view = DebugView::motion;
        renderer.draw(scene, camera);
        scene.update(0.1);
        renderer.draw(scene, camera);
        settings.debug.view = DebugView::none;
        return std::ranges::count_if(renderer.picture().pixels, [](glm::u8vec4 it) { return it.r != 128; });
    };
    const double calm = mean_x();
    EXPECT_EQ(moving_pixels(), 0);
    settings.wind.velocity = {-10, 0, 0};
    EXPECT_LT(mean_x(), calm - 0.03);
    EXPECT_GT(moving_pixels(), 20);
}

TEST_F(Meadow, KeepsItsPlaceAndThinsOutSmoothly) {
    const Points first = points();
    // Eight pixels to the side.
    camera.eye.x = camera.target.x = 16 + (3.0 / 8);
    const Points second = points();
    int moved = 0;
    for_each_pixel([&](int x, int y) {
        moved += x < 56 && glm::distance(first.at(x + 8, y).value_or(camera.eye),
                                         second.at(x, y).value_or(camera.target)) > 0.01
                     ? 1
                     : 0;
    });
    EXPECT_LT(moved, 20);

    size = {96, 96};
    camera.lens.orthographic_height = 6;
    const auto full = static_cast<double>(blades().size());
    double last = full;
    for (int step = 1; step < 23; ++step) {
        const double height = camera.eye.y *= 1.12;
        const auto now = static_cast<double>(blades().size());
        EXPECT_LT(now, last + (0.03 * full)) << height;
        EXPECT_GT(now, last - (0.15 * full)) << height;
        last = now;
    }
    camera.eye.y = 39.9;
    EXPECT_LT(blades().size(), 0.003 * full);
}

TEST_F(Meadow, TakesShadowsAndIndirectLightAndLetsLightThrough) {
    ground.set(Terrain{.height_field = field, .layers = {{lambertian(glm::vec3(0))}}});
    const auto brightness = [&] {
        double sum = 0;
        for (const glm::vec3& pixel : luminance().pixels) {
            sum += pixel.g;
        }
        return sum;
    };
    camera = {.eye = {16, 0.6, 16}, .target = {16, 0.2, 14.5}, .lens = {.fov = 20}};
    scene.add(Sun{.direction = {0, -0.2, 1}, .lux = 100});
    const double backlit = brightness();
    grass.translucency = 0;
    ground.set(grass);
    EXPECT_LT(brightness(), 0.7 * backlit);
    ground.set(Grass{});
    add(shapes::box({30, 10, 0.2}), lambertian(glm::vec3(0)), {{16, 4, 8}});
    EXPECT_LT(brightness(), 0.01 * backlit);

    add(shapes::box({6, 0.2, 6}), glowing(glm::vec3(30)), {{16, 2, 15}});
    EXPECT_LT(brightness(), 0.01 * backlit);
    settings.gi = {.mode = GiMode::traced, .reflections = false, .voxel_size = 1.0F};
    EXPECT_GT(brightness(), 0.2 * backlit);
}

} // namespace
} // namespace gloam::test
