#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::test {
namespace {

Material film(glm::vec3 luminance, float alpha) {
    MaterialData data = glowing(luminance).data();
    data.alpha = alpha;
    data.alpha_mode = AlphaMode::blend;
    return Material(data);
}

class SeeThrough : public Stage {
public:
    Entity add_sheet(const Material& material, double height) {
        return add(shapes::plane({20, 20}), material, {.position = {0, height, 0}});
    }

    /// White for x below 0, and black beyond.
    void add_edge() { add(shapes::plane({20, 20}), glowing(glm::vec3(1)), {.position = {-10, 0, 0}}); }
};

TEST_F(SeeThrough, AnyNumberOfLayersBlendsInOrder) {
    add_floor(glowing(glm::vec3(100)));
    add_sheet(film(glm::vec3(1e6), 1), -1); // hidden
    constexpr int count = 40;
    double expected = 100;
    for (int layer = 0; layer < count; ++layer) {
        const int shuffled = layer * 17 % count;
        add_sheet(film(glm::vec3(static_cast<float>(shuffled)), 0.1F), 0.05 * (shuffled + 1));
        expected = std::lerp(expected, layer, 0.1);
    }
    for (const RasterMode mode : {RasterMode::hardware, RasterMode::compute}) {
        settings.raster.mode = mode;
        const auto is_off = [&](const glm::vec3& pixel) { return std::abs(pixel.r - expected) > 0.01 * expected; };
        EXPECT_EQ(count_pixels(luminance(), is_off), 0);
    }
}

TEST_F(SeeThrough, SurfacesThatCrossAreSortedInEachPixel) {
    add_sheet(film({1, 0, 0}, 0.5F), 0);
    add(shapes::plane({20, 20}), film({0, 1, 0}, 0.5F), {.rotation = glm::angleAxis(0.3F, glm::vec3(0, 0, 1))});
    const HdrImage image = luminance();
    EXPECT_THAT(image.at(10, 24), is_near({0.5, 0.25, 0}, 0.002));
    EXPECT_THAT(image.at(54, 24), is_near({0.25, 0.5, 0}, 0.002));
}

TEST_F(SeeThrough, CoplanarLayersAndADecalKeepTheirOrder) {
    add_floor(glowing({0, 0, 1}), 20);
    add_sheet(film({1, 0, 0}, 0.5F), 0);
    add_sheet(film({0, 1, 0}, 0.5F), 0);
    const auto is_off = [](const glm::vec3& pixel) { return glm::distance(pixel, {0.25F, 0.5F, 0.25F}) > 0.002; };
    EXPECT_EQ(count_pixels(luminance(), is_off), 0);
}

TEST_F(SeeThrough, IsLitAndShadowedLikeAnOpaqueSurface) {
    settings.shadows.contact = false; // the depth image holds only opaque surfaces
    Random random;
    Material material({.base_color = {0.7F, 0.4F, 0.2F}, .roughness = 0.4F});
    add_floor(material, 10);
    add(shapes::box(), {}, {.position = {0, 1, 0}});
    scene.add(Sun{.direction = {1, -1, 0.3}, .lux = 3});
    for (int lamp = 0; lamp < 100; ++lamp) {
        scene.add(SpotLight{.candela = 1, .range = 2}, {.position = random.in_cube(-3, 3)});
    }
    const HdrImage opaque = luminance();
    MaterialData data = material.data();
    data.alpha_mode = AlphaMode::blend;
    material.set(data);
    EXPECT_GE(agreement(opaque, luminance(), 0.01F), 0.995);
}

TEST_F(SeeThrough, GrowsItsListForMorePixels) {
    size = {256, 256};
    for (int layer = 1; layer <= 34; ++layer) {
        add_sheet(film(glm::vec3(0), layer == 34 ? 0.5F : 0), 0.05 * layer);
    }
    add_floor(glowing(glm::vec3(1)));
    EXPECT_EQ(count_pixels(luminance(), [](const glm::vec3& pixel) { return std::abs(pixel.r - 0.5) > 0.002; }), 0);
}

TEST_F(SeeThrough, GlassTintsReflectsAndLetsTheSunIn) {
    add_floor(lambertian(glm::vec3(1)));
    scene.add(Sun{.direction = {1, -1, 0}, .lux = static_cast<float>(pi * std::numbers::sqrt2)});
    const Material glass({.base_color = {1, 0.5F, 0}, .roughness = 0, .transmission = 1});
    add_sheet(glass, 1);
    EXPECT_THAT(center(), is_near({0.96, 0.48, 0}, 0.005));
    add_sheet(glass, 2);
    EXPECT_THAT(center(), is_near({0.96 * 0.96, 0.48 * 0.48, 0}, 0.005));
}

TEST_F(SeeThrough, ABodyAbsorbsByItsScaledThickness) {
    add_floor(glowing(glm::vec3(1)));
    add(shapes::box(),
        Material({.base_color = glm::vec3(1),
                  .roughness = 0,
                  .specular = 0,
                  .transmission = 1,
                  .thickness = 1,
                  .attenuation_color = {1, 0.5F, 0.1F},
                  .attenuation_distance = 1}),
        {.position = {0, 1.5, 0}, .scale = glm::vec3(2)});
    EXPECT_THAT(center(), is_near({1, 0.25, 0.01}, 0.002));
}

TEST_F(SeeThrough, ASlabShiftsWhatIsBehindItBySnellsLaw) {
    add_edge();
    size = {200, 1};
    camera = {.eye = {-5, 5, 0}, .target = {0, 0, 0}, .lens = {.orthographic_height = 0.01F}};
    const auto white_pixels = [this] {
        return count_pixels(luminance(), [](const glm::vec3& pixel) { return pixel.r > 0.5; });
    };
    camera.up = {0, 0, -1};
    EXPECT_EQ(white_pixels(), 100);

    add_sheet(Material({.base_color = glm::vec3(1), .roughness = 0, .specular = 0, .transmission = 1, .thickness = 1}),
              1);
    const double shift = std::sin(pi / 4 - std::asin(std::sin(pi / 4) / 1.5));
    EXPECT_NEAR(static_cast<double>(white_pixels()), 100 + shift / 0.01, 1);
}

TEST_F(SeeThrough, RoughGlassBlursUnlessItsIndexIsOne) {
    add_edge();
    Material glass;
    add_sheet(glass, 1);
    size = {128, 128};
    const auto grey_pixels = [&](float roughness, float ior) {
        glass.set({.base_color = glm::vec3(1), .roughness = roughness, .specular = 0, .ior = ior, .transmission = 1});
        return count_pixels(luminance(), [](const glm::vec3& pixel) { return pixel.r > 0.1 && pixel.r < 0.9; });
    };
    EXPECT_EQ(grey_pixels(0, 1.5F), 0);
    EXPECT_EQ(grey_pixels(0.8F, 1), 0);
    EXPECT_GT(grey_pixels(0.8F, 1.5F), 2 * grey_pixels(0.3F, 1.5F));
}

} // namespace
} // namespace gloam::test
