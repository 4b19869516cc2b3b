#include "gi/rooms.h"

namespace gloam::test {
namespace {

class Reflections : public Rooms {
public:
    Reflections() {
        size = {96, 64};
        camera = {.eye = {0, 1, 2}, .target = {0, 0, 0}};
    }

    static Material chrome(float roughness) {
        return Material({.base_color = glm::vec3(1), .metallic = 1, .roughness = roughness});
    }
};

TEST_F(Reflections, AMirrorShowsWhatIsInViewSharplyAndWhatIsNotFromTheVoxels) {
    add_floor(chrome(0), 6);
    Entity panel = add_slab({{-3, 0, -1.1}, {0.03, 3, -1}}, glowing({4, 0, 0}));
    add_slab({{0.03, 0, -1.1}, {3, 3, -1}}, glowing({0, 0, 2}));
    const HdrImage image = luminance();
    for (int x = 30; x < 66; ++x) {
        const double across = floor_point(x, 32).x * 1.5;
        if (std::abs(across - 0.03) > 0.04) {
            EXPECT_THAT(image.at(x, 32), is_near(across < 0.03 ? glm::dvec3(4, 0, 0) : glm::dvec3(0, 0, 2), 0.1)) << x;
        }
    }
    camera = {.eye = {-1, 1, 2}, .target = {-1, 0, 0}, .lens = {.fov = 5}};
    EXPECT_THAT(center(), is_near({4, 0, 0}, 0.1));
    panel.destroy();
    EXPECT_THAT(center(), is_near({0, 0, 0}, 0.1));
}

TEST_F(Reflections, AProbeShowsWhatIsOutOfViewSharplyAndInItsPlace) {
    Material floor = chrome(0);
    add_floor(floor, 6);
    add_slab({{-3, 0, -1.1}, {0.03, 3, -1}}, glowing({4, 0, 0}));
    add_slab({{0.03, 0, -1.1}, {3, 3, -1}}, glowing({0, 0, 2}));
    scene.add(ReflectionProbe{.size = {6, 1.4, 6}, .resolution = 128}, {.position = {0.6, 0.7, 0.2}});
    settings.gi.voxel_size = 0.5F;
    camera.lens.fov = 10;
    const auto expect_edge = [&](double opacity) {
        const HdrImage image = luminance();
        for (int x = 0; x < size.width; ++x) {
            if (const double across = floor_point(x, 32).x * 1.5; std::abs(across - 0.03) > 0.03) {
                const glm::dvec3 expected = across < 0.03 ? glm::dvec3(4, 0, 0) : glm::dvec3(0, 0, 2);
                ASSERT_THAT(image.at(x, 32), is_near(expected * opacity, 0.15)) << x;
            }
        }
    };
    expect_edge(1);
    settings.gi.mode = GiMode::off;
    expect_edge(1);
    MaterialData film = floor.data();
    film.alpha_mode = AlphaMode::blend;
    film.alpha = 0.5F;
    floor.set(film);
    expect_edge(0.5);
}

TEST_F(Reflections, ALiveProbeFollowsTheSceneAndAnotherOnlyItsOwnMoves) {
    settings.gi.mode = GiMode::off;
    settings.post.anti_aliasing = AntiAliasing::none;
    Material walls = glowing(glm::vec3(0.25F));
    add_room({5, 5, 5}, 0.1, walls);
    add(shapes::sphere(), chrome(0));
    Entity probe = scene.add(ReflectionProbe{.resolution = 16, .is_live = false});
    camera.lens.fov = 10;
    const auto six_frames_on = [&] {
        for (int frame = 0; frame < 5; ++frame) {
            live_luminance();
        }
        return live_luminance();
    };
    EXPECT_NEAR(live_luminance(), 0.25, 0.02);
    walls.set(glowing(glm::vec3(0.5F)).data());
    EXPECT_NEAR(six_frames_on(), 0.25, 0.02);
    probe.set_position({0.1, 0, 0});
    EXPECT_NEAR(six_frames_on(), 0.5, 0.02);
    probe.set(ReflectionProbe{.resolution = 16});
    walls.set(glowing(glm::vec3(0.75F)).data());
    EXPECT_NEAR(six_frames_on(), 0.75, 0.02);
}

TEST_F(Reflections, ARoomHidesTheSkyAtEveryRoughness) {
    add_room({5, 3, 5}, 0.1, glowing(glm::vec3(1)));
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(100)};
    Material ball = chrome(0);
    add(shapes::sphere(), ball);
    for (const float roughness : {0.0F, 0.2F, 0.4F, 0.7F, 1.0F}) {
        ball.set(chrome(roughness).data());
        EXPECT_NEAR(luminance(4).at(48, 32).g, 1, 0.1) << roughness;
    }
}

TEST_F(Reflections, RoughnessSpreadsThemWithoutAddingLight) {
    Material floor = chrome(0);
    add_floor(floor, 6);
    add_slab({{-0.25, 0, -1.1}, {0.25, 3, -1}}, glowing(glm::vec3(1)));
    const auto across = [&](float roughness) {
        floor.set(chrome(roughness).data());
        const HdrImage image = luminance(16);
        glm::vec2 sum_and_peak(0);
        for (int x = 0; x < size.width; ++x) {
            sum_and_peak = {sum_and_peak.x + image.at(x, 38).g, std::max(sum_and_peak.y, image.at(x, 38).g)};
        }
        return sum_and_peak;
    };
    const glm::vec2 sharp = across(0);
    const glm::vec2 blurred = across(0.3F);
    EXPECT_NEAR(blurred.x, sharp.x, 0.2 * sharp.x);
    EXPECT_LT(blurred.y, 0.9 * sharp.y);
}

} // namespace
} // namespace gloam::test
