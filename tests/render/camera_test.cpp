// Exposure, tone mapping, the averaging of stills and the debug views.

#include "render/stage.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace gloam::test {
namespace {

using testing::HasSubstr;

class Photograph : public Stage {
public:
    Photograph() {
        settings.post.dither = false;
        add_floor(material);
    }

    void glow(glm::vec3 luminance) { material.set(glowing(luminance).data()); }
    int shown() { return picture().at(0, 0).g; }

    /// One real-time frame.
    int shown_after(double seconds) {
        renderer.resize(size);
        scene.update(seconds);
        renderer.draw(scene, camera);
        return renderer.picture().at(0, 0).g;
    }

    Material material;
};

TEST_F(Photograph, ManualExposureIsEv100) {
    settings.post.tone_mapper = ToneMapper::none;
    for (const float ev100 : {-10.0F, 0.0F, 20.0F}) {
        settings.post.exposure = ev100;
        glow(glm::vec3(0.2159F * 1.2F * std::exp2(ev100)));
        EXPECT_EQ(shown(), 128);
        EXPECT_EQ(shown_after(0), 128);
    }
}

TEST_F(Photograph, LuminanceDoesNotDependOnExposure) {
    add(shapes::sphere(), {});
    scene.add(Sun{});
    const HdrImage automatic = luminance(2);
    for (const float ev100 : {-20.0F, 30.0F}) {
        settings.post.exposure = ev100;
        EXPECT_TRUE(automatic == luminance(2));
    }
}

TEST_F(Photograph, AutomaticExposureShowsCandleAndSunAlike) {
    std::vector<int> values;
    for (const float brightness : {1e-3F, 1.0F, 3e4F}) {
        glow(glm::vec3(brightness));
        values.push_back(shown());
        EXPECT_NEAR(values.back(), values.front(), 8);
        EXPECT_NEAR(values.back(), 150, 20);
    }
    settings.post.exposure_compensation = 1;
    EXPECT_GT(shown(), values.back() + 20);
}

TEST_F(Photograph, AutomaticExposureAdaptsOverTime) {
    glow(glm::vec3(1));
    const int settled = shown_after(0);
    EXPECT_EQ(settled, shown());
    shown_after(0);

    glow(glm::vec3(16));
    const int dazzled = shown_after(0.01);
    const int recovering = shown_after(0.3);
    EXPECT_GT(dazzled, recovering);
    EXPECT_GT(recovering, settled + 10);
    EXPECT_NEAR(shown_after(10), settled, 1);
}

TEST_F(Photograph, RecoversFromAFrameThatOverflowsFloats) {
    glow(glm::vec3(1));
    const int settled = shown_after(0);
    material.set({.roughness = 0});
    Entity flash = scene.add(PointLight{.color = glm::vec3(1e6), .candela = 1e15F}, {.position = {0, 1e-7, 0}});
    shown_after(10);
    EXPECT_EQ(count_pixels(luminance(2), [](const glm::vec3& pixel) { return !std::isfinite(pixel.r); }), 0);
    shown_after(10);

    flash.destroy();
    glow(glm::vec3(1));
    shown_after(10);
    EXPECT_NEAR(shown_after(10), settled, 2);
}

TEST_F(Photograph, ToneMappersRiseFromBlackToWhiteAndKeepGreyGrey) {
    settings.post.exposure = 0;
    size = {1, 1};
    for (const ToneMapper mapper : {ToneMapper::agx, ToneMapper::neutral}) {
        settings.post.tone_mapper = mapper;
        std::vector<int> ramp;
        for (int stop = -14; stop <= 10; stop += 2) {
            glow(glm::vec3(std::exp2(static_cast<float>(stop))));
            const glm::u8vec4 pixel = picture().at(0, 0);
            EXPECT_EQ(pixel, glm::u8vec4(pixel.g, pixel.g, pixel.g, 255));
            ramp.push_back(pixel.g);
        }
        EXPECT_TRUE(std::ranges::is_sorted(ramp));
        EXPECT_EQ(ramp.front(), 0);
        EXPECT_EQ(ramp.back(), 255);
    }
}

TEST_F(Photograph, AgxKeepsMiddleGreyAndNeutralKeepsBaseColours) {
    settings.post.exposure = -std::log2(1.2F);
    glow(glm::vec3(0.18F));
    EXPECT_EQ(shown(), 118);
    settings.post.tone_mapper = ToneMapper::neutral;
    glow(glm::vec3(0.2159F + 0.04F));
    EXPECT_EQ(shown(), 128);
}

TEST_F(Photograph, DitherKeepsWhatLiesBetweenTwoSteps) {
    settings.post = unprocessed();
    settings.post.dither = true;
    glow(glm::vec3(5.3F / 255 / 12.92F));
    double sum = 0;
    for (const glm::u8vec4& pixel : picture().pixels) {
        sum += pixel.g;
    }
    EXPECT_NEAR(sum / (size.width * size.height), 5.3, 0.03);
}

TEST_F(Photograph, AStillIsABoxFilteredMean) {
    glow(glm::vec3(0));
    size = {4, 4};
    camera.lens.orthographic_height = 4;
    add(shapes::plane({1.5F, 2.5F}), glowing(glm::vec3(8)), {.position = {0, 1, 0}});
    const HdrImage image = luminance(16);
    EXPECT_NEAR(image.at(1, 1).r, 8 * 0.75, 1e-4);
    EXPECT_NEAR(image.at(2, 1).r, 8 * 0.75, 1e-4);
    EXPECT_NEAR(image.at(1, 0).r, 8 * 0.75 * 0.25, 0.5);
    EXPECT_EQ(image.at(0, 1).r, 0);
}

TEST_F(Photograph, EachDebugViewShowsSomethingOfItsOwn) {
    add(shapes::sphere(1), Material({.metallic = 0.3F, .specular = 0.7F, .emission = glm::vec3(0.1F)}));
    scene.add(Sun{.direction = {1, -1, 0}});
    scene.add(PointLight{.range = 2}, {.position = {1, 1, 1}});
    const auto count = static_cast<std::size_t>(DebugView::motion); // a still has none
    std::vector<Image> pictures;
    for (std::size_t view = 0; view < count; ++view) {
        settings.debug.view = static_cast<DebugView>(view);
        const Image image = picture();
        EXPECT_EQ(std::ranges::count(pictures, image), 0) << view;
        pictures.push_back(image);
    }
}

TEST_F(Photograph, TheDepthViewIsLinear) {
    settings.debug.view = DebugView::depth;
    camera.lens.far_plane = 10;
    EXPECT_EQ(shown(), 102);
    camera.eye.y = 8;
    EXPECT_EQ(shown(), 204);
}

TEST_F(Photograph, RefusesWhatCannotBeDrawnAndThenGoesOn) {
    glow(glm::vec3(2));
    const auto error_with = [this](const Camera& bad) { return error_of([&] { renderer.draw(scene, bad); }); };
    EXPECT_THAT(error_of([&] { (void)renderer.picture(); }), HasSubstr("nothing has been drawn"));
    EXPECT_THAT(error_with({.target = {0, 0, 0}}), HasSubstr("eye and target"));
    EXPECT_THAT(error_with({.eye = {std::nan(""), 0, 0}}), HasSubstr("eye and target"));
    EXPECT_THAT(error_with({.up = {0, 0, 0}}), HasSubstr("up"));
    EXPECT_THAT(error_with({.lens = {.fov = 180}}), HasSubstr("fov"));
    EXPECT_THAT(error_with({.lens = {.near_plane = 0}}), HasSubstr("near_plane"));
    EXPECT_THAT(error_with({.lens = {.near_plane = 2, .far_plane = 1}}), HasSubstr("far_plane"));
    EXPECT_THAT(error_of([&] { renderer.resize({0, 5}); }), HasSubstr("0x5"));
    EXPECT_THAT(error_of([&] { luminance(0); }), HasSubstr("frames"));
    EXPECT_THAT(error_of([&] { renderer.draw(Engine().create_scene(), camera); }), HasSubstr("another engine"));
    settings.shadows.cascades = 5;
    EXPECT_THAT(error_with(camera), HasSubstr("shadows.cascades"));

    settings.shadows.cascades = 4;
    EXPECT_EQ(center(), glm::vec3(2));
}

} // namespace
} // namespace gloam::test
