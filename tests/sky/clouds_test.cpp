#include "sky/outdoors.h"
#include "support/scratch_folder.h"

#include <algorithm>

namespace gloam::test {
namespace {

class CloudySky : public Outdoors {
public:
    CloudySky() { settings.clouds = {.coverage = 0.4F, .wind = {100, 0, 0}}; }

    Entity sun = scene.add(Sun{.direction = -toward(60, 55)});
};

TEST_F(CloudySky, HideTheShareThatCoverageSays) {
    // Unlit clouds before a glowing ground, from so high that the rays are nearly upright.
    sun.destroy();
    settings.sky.mode = SkyMode::none;
    settings.clouds.height = settings.clouds.thickness = 100;
    add_floor(glowing(glm::vec3(1)), 1e4);
    eye.y = 20'000;
    look(-up, 9.1F);
    size = {96, 96};
    for (const float coverage : {0.1F, 0.3F, 0.5F, 0.8F, 1.0F}) {
        settings.clouds.coverage = coverage;
        settings.clouds.density = 10;
        ++settings.clouds.seed;
        EXPECT_NEAR(1 - mean_of(luminance()).g, coverage, 0.05);
    }
}

TEST_F(CloudySky, ShadeTheGroundAsMuchAsTheyHideTheSun) {
    settings.quality = Quality::high;
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(0), .lighting = false};
    add_floor(lambertian(glm::vec3(1)), 0.1F);
    size = {3, 3};
    const glm::dvec3 to_sun = toward(60, 55);
    const auto measure = [&] { return glm::dvec2(seen_toward(-up).g, seen_toward(to_sun).g); };
    settings.clouds.coverage = 0;
    const glm::dvec2 clear = measure();
    settings.clouds.coverage = 0.4F;
    settings.quality = Quality::low;

    constexpr int moments = 20;
    std::vector<double> lit;
    std::vector<double> seen;
    for (int moment = 0; moment < moments; ++moment) {
        const glm::dvec2 shares = measure() / clear;
        lit.push_back(shares.x);
        seen.push_back(shares.y);
        scene.update(11);
    }
    EXPECT_LT(mean_difference(lit, seen), 0.1);
    EXPECT_LT(std::ranges::min(lit), 0.01);
    EXPECT_GT(std::ranges::max(lit), 0.99);
}

TEST_F(CloudySky, DriftWithTheWindAndTakeTheirShadowsAlong) {
    add_floor(lambertian(glm::vec3(0.3F)), 1e5);
    eye.y = 600;
    look(toward(0, 0), 80);
    const HdrImage before = luminance();
    scene.update(20);
    EXPECT_LT(agreement(before, luminance(), 0.02F), 0.7);
    eye.x += 2000;
    look(toward(0, 0), 80);
    EXPECT_GT(agreement(before, luminance(), 0.02F), 0.97);
}

TEST_F(CloudySky, ShadeForwardShadingAndBouncedLightToo) {
    // The underside of a roof sees only sunlight that the ground has bounced.
    settings.sky = {.mode = SkyMode::none};
    settings.gi.mode = GiMode::traced;
    settings.gi.voxel_size = 0.5F;
    settings.gi.distance = 16.0F;
    settings.clouds.coverage = 1;
    add_floor(lambertian(glm::vec3(0.5F)), 12);
    add(shapes::box({2, 0.2F, 2}), lambertian(glm::vec3(1)), {.position = {0, 3, 0}});
    settings.sky.lighting = false;
    size = {9, 9};
    EXPECT_LT(seen_toward(up).g, 50);
    settings.clouds.shadows = false;
    EXPECT_GT(seen_toward(up).g, 5000);

    settings.gi.mode = GiMode::off;
    settings.shading.path = ShadingPath::forward;
    EXPECT_GT(seen_toward(-up).g, 5000);
    settings.clouds.shadows = true;
    EXPECT_LT(seen_toward(-up).g, 50);
}

TEST_F(CloudySky, ShowInAMirror) {
    settings.quality = Quality::medium;
    add_floor(Material({.base_color = glm::vec3(1), .metallic = 1, .roughness = 0}), 20);
    look(toward(240, 30), 40);
    const HdrImage direct = luminance();
    look(toward(240, -30), 40);
    const HdrImage mirrored = luminance();
    settings.clouds.coverage = 0;
    const HdrImage clear = luminance();
    double error = 0;
    double without_clouds = 0;
    for_each_pixel([&](int x, int y) {
        error += std::abs(mirrored.at(x, y).r - direct.at(x, size.height - 1 - y).r);
        without_clouds += std::abs(clear.at(x, y).r - direct.at(x, size.height - 1 - y).r);
    });
    EXPECT_LT(error, 0.2 * without_clouds);
}

TEST_F(CloudySky, DriftOverAPanoramaAndLeaveItBetweenThem) {
    const ScratchFolder folder;
    const glm::vec3 painted(4000, 100, 100);
    settings.sky = {.mode = SkyMode::hdri, .hdri = folder.path() / "red.pfm"};
    save_image(settings.sky.hdri, HdrImage{{16, 8}, std::vector(std::size_t{16} * 8, painted)});
    look(toward(240, 50), 80);
    const HdrImage image = luminance();
    EXPECT_GT(count_pixels(image, [&](const glm::vec3& pixel) { return glm::distance(pixel, painted) < 1; }), 200U);
    EXPECT_GT(count_pixels(image, [](const glm::vec3& pixel) { return pixel.g > 2000; }), 200U);
}

TEST_F(CloudySky, NeitherBoilNorSmear) {
    settings.quality = Quality::high;
    settings.post.exposure = 14.5F;
    settings.clouds.wind = {300, 0, 0};
    size = {128, 96};
    look(toward(200, 25), 30);
    std::vector<double> last;
    for (int frame = 0; frame < 12; ++frame) {
        last = live_frame();
    }
    EXPECT_LT(mean_difference(last, live_frame()), 0.002);

    for (int frame = 1; frame <= 12; ++frame) {
        scene.update(1.0 / 60);
        look(toward(200 + (0.7 * frame), 25), 30);
        last = live_frame();
    }
    const double moving_error = mean_difference(last, greens(renderer.render(scene, camera, {.frames = 4})));
    const double fresh_error = mean_difference(live_frame(), greens(renderer.render(scene, camera, {.frames = 4})));
    EXPECT_LT(moving_error, 1.1 * fresh_error);
}

TEST_F(CloudySky, LeaveNoTraceInALaterStill) {
    look(toward(200, 25), 60);
    const HdrImage first = luminance(2);
    const Settings original = settings;
    settings.clouds.seed = 3;
    settings.sky.haze = 4;
    live_frame();
    settings = original;
    live_frame();
    EXPECT_EQ(luminance(2).pixels, first.pixels);
}

TEST_F(CloudySky, ShadeTheAirAndFogByHowMuchLightTheyStop) {
    settings.day.hour = 12.0F;
    settings.clouds = {};
    const glm::dvec3 clear_ground = seen_toward({0, -1, 0});
    settings.clouds = {.coverage = 1, .thickness = 10, .density = 0.01F};
    EXPECT_THAT(seen_toward({0, -1, 0}), is_within(0.03, clear_ground));

    // Thick fog is lit near the eye: by the shadow's map in the grid, and by its mean beyond.
    settings.clouds = {.coverage = 1};
    settings.fog = {.mode = FogMode::volumetric, .extinction = 0.5F};
    const glm::dvec3 in_grid = seen_toward({1, 0, 0});
    settings.fog.mode = FogMode::distance;
    EXPECT_THAT(seen_toward({1, 0, 0}), is_within(0.25, in_grid));
}

TEST_F(CloudySky, CostNothingWhenOffAndLittleWhenNothingChanges) {
    const auto passes = [&] {
        live_frame();
        std::vector<std::string> names;
        for (const PassTime& pass : renderer.stats().passes) {
            if (pass.name.starts_with("sky") || pass.name.starts_with("clouds")) {
                names.push_back(pass.name);
            }
        }
        return names;
    };
    settings.clouds.coverage = 0;
    passes();
    EXPECT_THAT(passes(), testing::ElementsAre("sky"));
    settings.sky.mode = SkyMode::gradient;
    EXPECT_THAT(passes(), testing::IsEmpty());
}

} // namespace
} // namespace gloam::test
