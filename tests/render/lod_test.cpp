// The GPU's choice of levels of detail.

#include "render/stage.h"

#include <cmath>

namespace gloam::test {
namespace {

class Lod : public Stage {
public:
    Lod() {
        size = {96, 96};
        scene.add(Sun{.direction = {1, -2, 0.5}, .lux = 3});
    }
};

TEST_F(Lod, TheUsersLevelsTakeOverAtTheirDistancesTimesTheScale) {
    const auto painted = [](const glm::vec4& color) {
        MeshData square = shapes::plane(glm::vec2(std::numbers::sqrt2_v<float>)); // its bounding sphere has radius 1
        square.colors.assign(square.positions.size(), color);
        return square;
    };
    const Mesh mesh(painted({1, 0, 0, 1}), {{painted({0, 1, 0, 1}), 3}, {painted({0, 0, 1, 1}), 6}});
    Entity square = scene.add(MeshInstance{mesh, lambertian(glm::vec3(1))});
    const auto level_at = [&](double gap, float scale) {
        square.set_transform({.scale = glm::vec3(scale)});
        camera.eye.y = (1 + gap) * scale;
        const glm::vec3 color = center();
        return (color.g > 0 ? 1 : 0) + (color.b > 0 ? 2 : 0);
    };
    for (const float scale : {1.0F, 5.0F}) {
        EXPECT_EQ(level_at(2.9, scale), 0);
        EXPECT_EQ(level_at(3.1, scale), 1);
        EXPECT_EQ(level_at(5.9, scale), 1);
        EXPECT_EQ(level_at(6.1, scale), 2);
    }
    settings.lod.enabled = false;
    EXPECT_EQ(level_at(6.1, 1), 0);
}

TEST_F(Lod, SimplerLevelsSaveWorkAndLookAlikeAtEveryDistance) {
    MeshData rock = shapes::sphere(1, 200);
    for (glm::vec3& position : rock.positions) {
        position *= 1 + (0.08F * std::sin(7 * position.x) * std::sin(6 * position.y) * std::sin(8 * position.z));
    }
    add(rock, lambertian(glm::vec3(1)));
    settings.lights.ambient = glm::vec3(0.2F);
    settings.raster.occlusion = false;
    for (const double distance : {2.5, 4.0, 7.0, 12.0}) {
        camera.eye.y = distance;
        settings.lod.enabled = false;
        const HdrImage full = luminance(4);
        const std::uint64_t meshlets = renderer.stats().visible_meshlets;
        settings.lod.enabled = true;
        const HdrImage simple = luminance(4);
        EXPECT_LT(renderer.stats().visible_meshlets, meshlets / 2) << distance;
        double difference = 0;
        double sum = 0;
        for_each_pixel([&](int x, int y) {
            difference += std::abs(simple.at(x, y).r - full.at(x, y).r);
            sum += full.at(x, y).r;
        });
        EXPECT_LT(difference / sum, 0.04) << distance;
    }
}

TEST_F(Lod, ASkinThatEnlargesItsMeshEnlargesItsErrors) {
    MeshData ball = shapes::sphere(0.01F, 64);
    const std::size_t count = ball.positions.size();
    ball.joint_weights = {{std::vector(count, glm::u16vec4(0)), std::vector(count, glm::vec4(1, 0, 0, 0))}};
    Entity skinned = add(ball, {}, {.scale = glm::vec3(100)});
    (void)luminance();
    const std::uint64_t rigid = renderer.stats().visible_meshlets;
    skinned.set(Skin{{scene.add()}, {glm::mat4(glm::mat3(100))}});
    (void)luminance();
    EXPECT_GE(renderer.stats().visible_meshlets, rigid);
    EXPECT_GT(rigid, 2);
}

TEST_F(Lod, AFarCasterKeepsItsShapeInANearShadow) {
    add_floor(lambertian(glm::vec3(1)), 8);
    add(shapes::sphere(1, 128), {}, {.position = glm::dvec3(-1, 2, -0.5) * 200.0});
    settings.shadows = {.resolution = 512, .distance = 6, .filter = ShadowFilter::pcf};
    const HdrImage simple = luminance();
    settings.lod.enabled = false;
    const HdrImage full = luminance();
    EXPECT_GT(count_pixels(full, [](const glm::vec3& pixel) { return pixel.r == 0; }), 500);
    for_each_pixel([&](int x, int y) { EXPECT_NEAR(simple.at(x, y).r, full.at(x, y).r, 0.3); });
}

} // namespace
} // namespace gloam::test
