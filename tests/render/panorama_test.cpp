#include "render/sky/equirect.h"
#include "render/stage.h"
#include "support/scratch_folder.h"

#include <algorithm>
#include <array>

namespace gloam::test {
namespace {

using render::texel_direction;

class PanoramaSky : public Stage {
public:
    PanoramaSky() {
        settings.sky.mode = SkyMode::hdri;
        size = {1, 1};
    }

    void show() {
        settings.sky.hdri = folder.path() / ("sky " + std::to_string(++files) + ".pfm");
        save_image(settings.sky.hdri, sky);
    }

    void paint_directions() {
        for (int index = 0; index < 128 * 64; ++index) {
            sky.pixels[static_cast<std::size_t>(index)] = 1.0F + texel_direction(sky.size, index % 128, index / 128);
        }
    }

    /// What a white, matte surface reads.
    [[nodiscard]] glm::dvec3 direct_sum(const glm::dvec3& normal) const {
        glm::dvec3 sum(0);
        for (int index = 0; index < 128 * 64; ++index) {
            const double cosine = glm::dot(normal, glm::dvec3(texel_direction(sky.size, index % 128, index / 128)));
            sum += glm::dvec3(sky.at(index % 128, index / 128)) * std::max(cosine, 0.0) *
                   render::texel_solid_angle(sky.size, index / 128) / pi;
        }
        return sum;
    }

    ScratchFolder folder;
    int files = 0;
    HdrImage sky{{128, 64}, std::vector(std::size_t{128} * 64, glm::vec3(0.5F))};
};

TEST_F(PanoramaSky, LiesTheRightWayRoundAndTurns) {
    paint_directions();
    show();
    settings.sky.hdri_scale = 10;
    for (const glm::dvec3& direction : {glm::dvec3(0, 0, -1), glm::dvec3(1, 0, 0), glm::dvec3(0, 0.6, 0.8)}) {
        camera = {.target = direction, .lens = {.fov = 1}};
        EXPECT_THAT(center(), is_near(10.0 * (1.0 + direction), 0.1));
    }
    settings.sky.hdri_rotation = 90;
    camera.target = {-1, 0, 0};
    EXPECT_THAT(center(), is_near({10, 10, 0}, 0.1));
}

TEST_F(PanoramaSky, AMirrorShowsItAndRoughnessBlursIt) {
    paint_directions();
    show();
    Material metal;
    add_floor(metal);
    double last = 2.01;
    for (const float roughness : {0.0F, 0.3F, 0.5F, 0.7F, 1.0F}) {
        metal.set({.base_color = glm::vec3(1), .metallic = 1, .roughness = roughness});
        const glm::vec3 seen = center();
        EXPECT_NEAR(seen.r, 1, 0.02);
        EXPECT_LT(seen.g, std::exchange(last, seen.g));
    }
    EXPECT_NEAR(last, 1 + 2.0 / 3, 0.02);
}

TEST_F(PanoramaSky, OneBlindingTexelLightsAsADirectSumSays) {
    sky.at(40, 20) = glm::vec3(1, 0.8F, 0.5F) * 0x1p19F;
    show();
    settings.shadows.enabled = false;
    add(shapes::sphere(1, 128), lambertian(glm::vec3(1)));
    const double brightest = direct_sum(texel_direction(sky.size, 40, 20)).r;
    Random random;
    for (const bool takes_sun : {false, true}) {
        settings.sky.hdri_sun = takes_sun;
        for (int trial = 0; trial < 20; ++trial) {
            const glm::dvec3 normal = glm::normalize(random.in_cube(-1, 1));
            camera = {.eye = normal * 3.0, .target = {0, 0, 0}, .lens = {.fov = 1}};
            const glm::dvec3 expected = direct_sum(normal);
            // The blurred image's texels round off the very edge of the light.
            const double slack = 0.02 * brightest;
            EXPECT_THAT(center(), is_near(expected, takes_sun ? 0.005 * glm::length(expected) : slack));
        }
        EXPECT_EQ(renderer.stats().lights, takes_sun ? 1 : 0);
    }
}

TEST_F(PanoramaSky, ItsSunCastsShadowsAndTurnsWithIt) {
    sky.at(64, 16) = glm::vec3(1e5); // toward -Z, 45 degrees up
    show();
    add_floor(lambertian(glm::vec3(1)), 10);
    add(shapes::box(), {}, {.position = {0, 2, -2}});
    EXPECT_LT(center().g, 0.7);
    settings.sky.hdri_rotation = 90;
    EXPECT_GT(center().g, 10);
    add(shapes::box(), {}, {.position = {-2, 2, 0}});
    EXPECT_LT(center().g, 0.7);
}

TEST_F(PanoramaSky, ABroadLampIsNoSun) {
    for (int index = 0; index < 100; ++index) {
        sky.at(30 + index % 10, 20 + index / 10) = glm::vec3(1000);
    }
    show();
    center();
    EXPECT_EQ(renderer.stats().lights, 0);
}

TEST_F(PanoramaSky, NeedsAFile) {
    EXPECT_THAT(error_of([this] { center(); }), testing::HasSubstr("sky.hdri"));
    settings.sky.hdri = folder.path() / "absent.hdr";
    EXPECT_THAT(error_of([this] { center(); }), testing::HasSubstr("absent.hdr"));
}

} // namespace
} // namespace gloam::test
