// What has no voxels still colours the light that bounces off the ground.

#include "gi/rooms.h"

#include <glm/gtc/quaternion.hpp>

#include <numeric>

namespace gloam::test {
namespace {

/// Looks up at a white card, which only the ground 1 m below the origin lights. The sky is white.
class Covered : public Rooms {
public:
    Covered() {
        settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
        settings.gi.voxel_size = 0.125F;
        settings.gi.distance = 16.0F;
        camera = {.eye = {0, 0.2, 0}, .target = {0, 1, 0}, .up = {0, 0, 1}, .lens = {.fov = 20}};
        add(shapes::box({0.4, 0.05, 0.4}), lambertian(glm::vec3(1)), {.position = {0, 0.5, 0}});
    }

    /// That of the ground, as the card sees it.
    glm::vec3 albedo() {
        const HdrImage image = luminance(4);
        return std::reduce(image.pixels.begin(), image.pixels.end()) / static_cast<float>(image.pixels.size());
    }
    void expect_albedo(const glm::vec3& expected) {
        const glm::vec3 found = albedo();
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(found[channel], expected[channel], 0.04) << "channel " << channel;
        }
    }

    static constexpr float bare = 0.8F;
    Entity ground = scene.add(Terrain{.height_field = HeightField({{33, 33}, 2, std::vector(33 * 33, 0.0F)}),
                                      .layers = {{.material = lambertian(glm::vec3(bare))}},
                                      .variation = 0},
                              {.position = {-32, -1.06, -32}});
};

TEST_F(Covered, ByWaterFollowsBeerLambertBothWays) {
    const Water water{.color = {0, 0.1, 0.1}, .absorption = {2, 0.4, 0}, .wave_height = 0};
    scene.add(water, {.position = {0, -0.06, 0}});
    expect_albedo(glm::mix(water.color, glm::vec3(bare), glm::exp(-2.0F * water.absorption)));
}

TEST_F(Covered, ByThickGrassTakesItsColour) {
    const Grass grass{.density = 1000, .height = 0.5F, .width = 0.04F, .color = {0.1, 0.5, 0.05}, .dryness = 0};
    settings.grass.distance = 1.0F;
    ground.set(grass);
    expect_albedo(grass.color);
}

TEST_F(Covered, ByADecalFollowsItWhileRunning) {
    expect_albedo(glm::vec3(bare));
    const double before = live_luminance();
    scene.add(Decal{.material = lambertian({0.9, 0.1, 0.3}), .size = {70, 70, 0.5}},
              {{0, -1.06, 0}, glm::angleAxis(glm::radians(-90.0F), glm::vec3(1, 0, 0))});
    double after = 0;
    for (int frame = 0; frame < 30; ++frame) {
        after = live_luminance();
    }
    EXPECT_LT(after, 0.3 * before);
    expect_albedo({0.9, 0.1, 0.3});
}

} // namespace
} // namespace gloam::test
