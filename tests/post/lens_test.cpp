// Bloom, depth of field, flare and exposure.

#include "post/studio.h"

namespace gloam::test {
namespace {

double total_light(const Image& image) {
    double sum = 0;
    for (const glm::u8vec4& pixel : image.pixels) {
        sum += linear(pixel).g;
    }
    return sum;
}

using Bloom = Studio;

TEST_F(Bloom, LeavesAnEvenPictureAsItIs) {
    add_card({40, 40}, {0.8F, 0.3F, 0.02F});
    size = {131, 77};
    const Image plain = picture();
    settings.post.bloom = {.strength = 1};
    EXPECT_LE(difference(picture(), plain).most, 1);
}

TEST_F(Bloom, MovesLightAndAddsNone) {
    size = {160, 144};
    camera.lens.orthographic_height = 144;
    add_card({16, 16}, glm::vec3(1), {3, 0, 1});
    settings.post.dither = true;
    settings.post.bloom = {.strength = 0.6F};
    const Image image = picture();
    EXPECT_NEAR(total_light(image), 256, 0.02 * 256);
    glm::dvec3 moment(0);
    for_each_pixel([&](int x, int y) { moment += glm::dvec3(x + 0.5, y + 0.5, 0) * linear(image.at(x, y)).g; });
    EXPECT_THAT(moment / total_light(image), is_near({83, 73, 0}, 0.1));
    EXPECT_LT(image.at(90, 73).g, 230);
    for (int x = 92; x < 110; x += 6) {
        EXPECT_GT(image.at(x, 73).g, image.at(x + 6, 73).g);
    }
}

TEST_F(Bloom, HasTheHueOfALightBeyondHalfFloats) {
    add_card({0.1F, 0.1F}, {1e6F, 5e5F, 1e5F});
    settings.post.bloom = {.strength = 0.1F};
    const glm::dvec3 glow = linear(live(1).at(64, 32));
    EXPECT_THAT(glow / glow.r, is_near({1, 0.5, 0.1}, 0.05));
}

TEST_F(Bloom, LooksAlikeAtAnySize) {
    add_card({0.4F, 0.4F}, glm::vec3(400));
    camera.lens.orthographic_height = 4;
    settings.post.bloom = {};
    const auto halo_at = [this](int side) {
        size = {side, side};
        return linear(picture().at(side * 7 / 10, side / 2)).g;
    };
    const double small = halo_at(140);
    EXPECT_GT(small, 0.01);
    EXPECT_NEAR(halo_at(400), small, 0.2 * small);
}

/// A lens of 50 mm, 4 m above the floor.
class Focus : public Studio {
public:
    Focus() {
        size = {64, 320};
        camera.lens.fov = static_cast<float>(2 * std::atan(0.012 / focal_length) * 180 / pi);
        settings.post.focus = {.enabled = true, .f_number = 1};
    }

    /// In pixels, by the thin lens equation.
    [[nodiscard]] double disc_radius(double distance) const {
        const double focus = *settings.post.focus.distance;
        const double aperture = focal_length / settings.post.focus.f_number;
        return aperture / 2 * focal_length / (focus - focal_length) * std::abs(distance - focus) / distance / 0.024 *
               size.height;
    }

    /// Its left edge runs down the middle of the picture.
    void add_right_half(glm::vec3 luminance, double distance) { add_card({20, 20}, luminance, {10, 4 - distance, 0}); }

    static constexpr double focal_length = 0.05;
};

TEST_F(Focus, APointBecomesAnEvenDiscOfTheSizeThatTheLensGives) {
    add_card({40, 40}, glm::vec3(0));
    const float pixel = 4 * 0.48F / 320;
    add_card(glm::vec2(2 * pixel), glm::vec3(20), {pixel, 0.001, pixel});
    for (const auto& [distance, f_number] : {std::pair(1.3F, 1.0F), {100.0F, 0.5F}}) {
        settings.post.focus = {.enabled = true, .distance = distance, .f_number = f_number};
        const double radius = disc_radius(4);
        const double level = 80 / (pi * radius * radius);
        const Image image = picture();
        EXPECT_NEAR(total_light(image), 80, 4);
        for_each_pixel([&](int x, int y) {
            if (const double away = std::hypot(x - 32.5, y - 160.5); std::abs(away - radius) > 3.5) {
                EXPECT_NEAR(linear(image.at(x, y)).g, away < radius ? level : 0, 0.15 * level) << x << ", " << y;
            }
        });
    }
}

TEST_F(Focus, WhatIsSharpHasNoHaloAndTakesNothingFromBehind) {
    add_card({40, 40}, {0, 0, 1});
    add_card({0.13F, 0.3F}, {1, 0, 0}, {0, 2.8, 0}, 1.2F);
    settings.post.focus.distance = 1.2F;
    const Image blurred = picture();
    settings.post.focus.enabled = false;
    const Image sharp = picture();
    for_each_pixel([&](int x, int y) { EXPECT_THAT(linear(blurred.at(x, y)), is_near(linear(sharp.at(x, y)), 0.03)); });
}

TEST_F(Focus, Whatis_nearSpreadsOverWhatIsSharp) {
    add_card({40, 40}, glm::vec3(0));
    add_right_half(glm::vec3(1), 1.4);
    settings.post.focus.distance = 4;
    const double radius = disc_radius(1.4);
    const Image image = picture();
    for (int x = 16; x < 48; ++x) {
        // The share of a disc that lies beyond a chord.
        const double chord = std::clamp((31.5 - x) / radius, -1.0, 1.0);
        const double covered = (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / pi;
        EXPECT_NEAR(linear(image.at(x, 160)).g, covered, 0.08) << x;
    }
}

TEST_F(Focus, FindsWhatIsInTheMiddle) {
    add_card({0.4F, 40}, glm::vec3(0.5F));
    add_card({0.1F, 0.1F}, glm::vec3(1), {0, 2.5, 0});
    const Image automatic = picture();
    settings.post.focus.distance = 1.5F;
    EXPECT_LE(difference(picture(), automatic).most, 1);
    settings.post.focus.distance = 4;
    EXPECT_GT(difference(picture(), automatic).most, 25);
}

/// Looks toward a sun, up and to the right.
class Flare : public Studio {
public:
    Flare() {
        settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(0.02F)};
        camera = {.eye = {0, 0, 0}, .target = {-0.3, 1, 0.2}, .up = {0, 0, -1}};
    }

    /// The light that it adds.
    double flare() {
        settings.post.flare.enabled = false;
        const double plain = total_light(picture());
        settings.post.flare.enabled = true;
        return total_light(picture()) - plain;
    }

    Entity sun = scene.add(Sun{.lux = 0.05F, .angular_diameter = 6, .casts_shadows = false});
};

TEST_F(Flare, FollowsHowMuchOfTheSunGeometryHides) {
    const double open = flare();
    EXPECT_GT(open, 0.5);
    Entity roof = add(shapes::box({4, 0.01F, 4}), glowing(glm::vec3(0.02F)), {.position = {2, 5, 0}});
    EXPECT_NEAR(flare(), open / 2, 0.15 * open);
    roof.set_position({0, 5, 0});
    EXPECT_EQ(flare(), 0);
    roof.get<MeshInstance>()->material.set(glowing(glm::vec3(100)).data());
    EXPECT_EQ(flare(), 0);
}

TEST_F(Flare, IsDimmedByWhateverDimsTheDiscWithoutHavingDepth) {
    const double open = flare();
    MaterialData veil{.base_color = glm::vec3(0), .alpha = 0.8F, .specular = 0, .alpha_mode = AlphaMode::blend};
    Material material(veil);
    add(shapes::box({4, 0.01F, 4}), material, {.position = {0, 5, 0}});
    EXPECT_NEAR(flare(), 0.22 * open, 0.1 * open);
    veil.alpha = 1;
    veil.emission = glm::vec3(0.5F);
    material.set(veil);
    EXPECT_NEAR(flare(), 0, 0.01 * open);
}

TEST_F(Flare, IsHiddenByClouds) {
    const double open = flare();
    settings.clouds = {.coverage = 1, .density = 5};
    EXPECT_LT(flare(), 0.03 * open);
}

TEST_F(Flare, NeedsASunInView) {
    camera.target.y = -1;
    EXPECT_EQ(flare(), 0);
    camera.target = {2, 1, 0};
    EXPECT_EQ(flare(), 0);
}

class Exposure : public Studio {
public:
    Exposure() {
        size = {8, 8};
        settings.post.exposure.reset();
        add_floor(material);
    }

    glm::dvec3 shown(float luminance, int frames = 1) {
        material.set(glowing(glm::vec3(luminance)).data());
        return linear(live(frames).at(0, 0));
    }

    Material material;
};

TEST_F(Exposure, CoversMostOfAChangeInTheTimeThatIsSet) {
    settings.post.adaptation = 0.1F;
    const double settled = shown(16, 2).g;
    EXPECT_NEAR(std::log2(shown(1, 6).g / settled), -4 / std::numbers::e, 0.05);
    settings.post.adaptation = 0;
    EXPECT_NEAR(shown(100).g, settled, 0.01);

    settings.post.adaptation = 0.01F;
    settings.post.exposure_compensation = -1;
    for (int paused = 0; paused < 4; ++paused) {
        renderer.draw(scene, camera);
    }
    settings.post.adaptation = 100;
    EXPECT_NEAR(shown(100).g, settled / 2, 0.01);
}

TEST_F(Exposure, FollowsNoonIntoAMoonlitNightThatStillLooksLikeOne) {
    settings.post.adaptation = 0.02F;
    settings.post.night = 1;
    const glm::dvec3 noon = shown(8000, 2);
    EXPECT_THAT(noon, is_near(glm::dvec3(0.34), 0.01));
    const glm::dvec3 dusk = shown(3, 12);
    const glm::dvec3 night = shown(0.01F, 12);
    EXPECT_LT(dusk.g, 0.9 * noon.g);
    EXPECT_LT(night.g, 0.5 * dusk.g);
    EXPECT_NEAR(night.g, noon.g / 8, 0.01);
    EXPECT_GT(night.b, 1.3 * night.r);
    EXPECT_THAT(shown(8000, 16), is_near(noon, 0.01));
}

} // namespace
} // namespace gloam::test
