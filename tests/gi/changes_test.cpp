// How real-time frames follow a changing scene.

#include "gi/rooms.h"

#include <cmath>

namespace gloam::test {
namespace {

class Live : public Rooms, public testing::WithParamInterface<GiMode> {
public:
    Live() {
        settings.gi.mode = GetParam();
        size = {96, 64};
    }

    /// The picture must come nine tenths of the way to that of a fresh start within 30 frames.
    void expect_to_follow(const std::function<void()>& change) {
        const double before = live_luminance();
        change();
        double reached = 0;
        for (int frame = 0; frame < 30; ++frame) {
            reached = live_luminance();
        }
        renderer = engine().create_renderer();
        const double after = live_luminance();
        EXPECT_GT(std::abs(after - before), 0.3 * std::max(after, before));
        EXPECT_LT(std::abs(reached - after), 0.1 * std::abs(after - before)) << before << " to " << after;
    }

    const Material white = lambertian(glm::vec3(0.75F));
};

INSTANTIATE_TEST_SUITE_P(Gi, Live, testing::Values(GiMode::traced, GiMode::lpv), mode_name);

TEST_P(Live, FollowsADoorALampAndASkinnedFigure) {
    Entity door = add_room({3, 2, 3}, 0.1, white)[1];
    const glm::dvec3 closed = door.transform().position;
    door.set_position(closed + glm::dvec3(0, 0, 1.5));
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1.5F)};
    expect_to_follow([&] { door.set_position(closed); });

    Entity lamp = scene.add(PointLight{.candela = 1}, {{2.5, 0, 0}});
    expect_to_follow([&] { lamp.set_position({0.8, 0.3, 1.1}); });
    lamp.destroy();

    MeshData figure = shapes::box({0.2, 2.4, 1.8});
    figure.joint_weights = {{std::vector(figure.positions.size(), glm::u16vec4(0)),
                             std::vector(figure.positions.size(), glm::vec4(1, 0, 0, 0))}};
    Entity bone = scene.add({.position = {0, 3, 0}});
    add(figure, white).set(Skin{{bone}, {glm::mat4(1)}});
    door.set_position(closed + glm::dvec3(0, 0, 1.5));
    renderer = engine().create_renderer();
    expect_to_follow([&] { bone.set_position({1.55, 0, -0.8}); });
}

TEST_P(Live, AStillSceneVoxelisesNothingAndKeepsStill) {
    add_room({3, 2, 3}, 0.1, white)[1].set_position({1.55, 0, 1.5});
    Entity pebble = add_slab({{0, -1, 0}, {0.1, -0.9, 0.1}}, white);
    scene.add(Sun{.direction = {-1, -0.7, 0.1}, .lux = 4});
    std::vector<double> last;
    for (int frame = 0; frame < 30; ++frame) {
        last = live_luminances();
        EXPECT_EQ(renderer.stats().bricks_voxelized > 0, frame == 0);
    }
    double change = 0;
    double sum = 0;
    for (std::size_t index = 0; const double value : live_luminances()) {
        change += std::abs(value - last[index++]);
        sum += value;
    }
    EXPECT_LT(change / sum, 0.005);

    pebble.set_position({0.1, -0.95, 0.05});
    live_luminance();
    EXPECT_THAT(renderer.stats().bricks_voxelized, testing::AllOf(testing::Gt(0), testing::Le(18)));
}

TEST_P(Live, FollowsTheSky) {
    add_room({3, 2, 3}, 0.1, white)[1].destroy();
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1.5F)};
    expect_to_follow([&] { settings.sky.color = glm::vec3(0.3F); });
}

TEST_P(Live, PassesThatOverlapGiveTheSameBytes) {
    add_room({3, 2, 3}, 0.1, white)[1].destroy();
    scene.add(PointLight{.candela = 500, .range = 3});
    scene.add(Sun{.direction = {-1, -0.7, 0.1}});
    scene.add(ReflectionProbe{.resolution = 16});
    settings.post = {};
    settings.sky = {};
    settings.fog.mode = FogMode::volumetric;
    const auto third_frame = [&](bool overlaps) {
        settings.debug.overlap = overlaps;
        renderer = engine().create_renderer();
        live_luminances();
        live_luminances();
        return live_luminances();
    };
    EXPECT_EQ(third_frame(true), third_frame(false));
}

TEST_P(Live, NothingPopsOrLeaksOnAWalkThroughSeveralWindows) {
    add_room({60, 2, 2}, 0.02, glowing_wall(0.5F, 0.25F));
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(100)};
    size = {48, 32};
    for (int frame = 0; frame < 90; ++frame) {
        const double x = frame < 60 ? -25 + (0.4 * frame) : 22 - (0.4 * frame); // out and partly back
        camera = {.eye = {x, 0, 0}, .target = {x + 1, -0.2, -0.4}};
        ASSERT_NEAR(live_luminance(), 0.5, 0.02) << frame;
    }
}

} // namespace
} // namespace gloam::test
