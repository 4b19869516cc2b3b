// The lobes beyond metallic-roughness, and the forward path that shares them.

#include "render/stage.h"

#include <cmath>
#include <utility>
#include <vector>

namespace gloam::test {
namespace {

/// White materials, each with one more lobe.
std::vector<std::pair<std::string, MaterialData>> white_materials(float roughness) {
    const glm::vec3 white(1);
    return {
        {"plastic", {.base_color = white, .roughness = roughness}},
        {"metal", {.base_color = white, .metallic = 1, .roughness = roughness}},
        {"brushed", {.base_color = white, .metallic = 1, .roughness = roughness, .anisotropy = 0.8F}},
        {"coated", {.base_color = white, .clearcoat = 1, .clearcoat_roughness = roughness}},
        {"cloth", {.base_color = white, .specular = 0, .sheen_color = white, .sheen_roughness = roughness}},
        {"skin", {.base_color = white, .specular = 0, .subsurface = 1, .subsurface_color = white, .thickness = 1e-3F}},
        {"leaf", {.base_color = white, .specular = 0, .two_sided = true, .subsurface = 1, .subsurface_color = white}}};
}

class Layers : public Stage {
public:
    Material material;
};

TEST_F(Layers, AllVanishInAFurnace) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    add(shapes::sphere(1.5F), material);
    for (const float roughness : {0.0F, 0.3F, 1.0F}) {
        for (const auto& [name, data] : white_materials(roughness)) {
            material.set(data);
            EXPECT_EQ(count_pixels(luminance(), [](const glm::vec3& pixel) { return std::abs(pixel.g - 1) > 0.02; }), 0)
                << name << ' ' << roughness;
        }
    }
}

TEST_F(Layers, NoneCreatesEnergyInAFurnaceOfLamps) {
    // Together they are a sky of 1 cd/m2, which the lobes themselves must integrate.
    constexpr int count = 3000;
    constexpr double distance = 1000;
    for (int lamp = 0; lamp < count; ++lamp) {
        const double y = 1 - (2 * lamp + 1.0) / count;
        const double angle = 2 * pi * std::numbers::phi * lamp;
        const glm::dvec3 direction(std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle));
        scene.add(PointLight{.candela = static_cast<float>(4 * pi / count * distance * distance)},
                  {.position = direction * distance});
    }
    add_floor(material);
    size = {1, 1};
    for (const float roughness : {0.4F, 1.0F}) {
        for (const auto& [name, data] : white_materials(roughness)) {
            material.set(data);
            for (const glm::dvec3& eye : {glm::dvec3(0, 1, 0), glm::dvec3(1, 1, 0), glm::dvec3(0, 1, 3)}) {
                camera.eye = eye;
                EXPECT_THAT(center().g, testing::AllOf(testing::Le(1.02), testing::Ge(0.5)))
                    << name << ' ' << roughness << " from " << testing::PrintToString(eye);
            }
        }
    }
}

TEST_F(Layers, AnisotropyStretchesTheHighlightAlongTheTangent) {
    add_floor(material);
    scene.add(Sun{.lux = 1});
    const auto along_over_across = [this](float anisotropy, float rotation) {
        material.set({.metallic = 1, .roughness = 0.3F, .anisotropy = anisotropy, .anisotropy_rotation = rotation});
        const HdrImage image = luminance();
        return image.at(32 + 20, 24).g / image.at(32, 24 + 20).g;
    };
    EXPECT_NEAR(along_over_across(0, 0), 1, 0.01);
    const float stretched = along_over_across(0.7F, 0);
    EXPECT_GT(stretched, 10);
    EXPECT_NEAR(along_over_across(0.7F, 90) * stretched, 1, 0.02);
}

TEST_F(Layers, AClearCoatMirrorsFourPercentAndDimsWhatIsBelow) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    add_floor(Material({.base_color = {0, 0.5F, 0}, .specular = 0, .emission = {0, 0, 1}, .clearcoat = 1}));
    EXPECT_THAT(center(), is_near({0.04, 0.04 + 0.96 * 0.5, 1}, 0.003));
}

TEST_F(Layers, TheIndexOfRefractionSetsTheReflectance) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    add_floor(Material({.base_color = glm::vec3(0), .roughness = 0, .ior = 3}));
    EXPECT_NEAR(center().g, 0.25, 0.003);
}

TEST_F(Layers, SheenBrightensTheRim) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    add(shapes::sphere(1.9F),
        Material({.base_color = glm::vec3(0), .specular = 0, .sheen_color = {1, 0, 0}, .sheen_roughness = 0.4F}));
    const HdrImage image = luminance();
    EXPECT_GT(image.at(32 + 22, 24).r, 4 * image.at(32, 24).r);
    EXPECT_EQ(image.at(32 + 22, 24).g, 0);
}

TEST_F(Layers, SkinIsWarmAtTheEdgesOfLightAndOfShadow) {
    material.set({.base_color = glm::vec3(1), .specular = 0, .subsurface = 1});
    const auto is_warm = [](const glm::vec3& pixel) { return pixel.r > 0.01 && pixel.r > 2 * pixel.b; };
    camera = {.eye = {0, 0.2, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}};

    Entity head = add(shapes::sphere(0.08F), material);
    Entity sun = scene.add(Sun{.direction = {1, 0, 0}, .lux = 3});
    const HdrImage terminator = luminance();
    EXPECT_TRUE(is_warm(terminator.at(32, 24)));
    EXPECT_FALSE(is_warm(terminator.at(20, 24)));

    head.destroy();
    add_floor(material, 0.4F);
    add(shapes::plane({0.2F, 0.4F}), {}, {.position = {0.1, 0.3, 0}});
    sun.set(Sun{.lux = 3});
    const HdrImage edge = luminance();
    EXPECT_TRUE(is_warm(edge.at(33, 24)));
    EXPECT_EQ(edge.at(45, 24).r, 0);
    EXPECT_NEAR(edge.at(20, 24).r, 3 / pi, 0.02);
}

TEST_F(Layers, LeavesAndThinSkinGlowAgainstTheSun) {
    scene.add(Sun{.direction = {0, 1, 0}, .lux = static_cast<float>(pi)});
    camera = {.eye = {0, 0.2, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}};
    material.set({.base_color = glm::vec3(1),
                  .specular = 0,
                  .two_sided = true,
                  .subsurface = 1,
                  .subsurface_color = {0.2F, 1, 0}});
    Entity thing = add_floor(material, 0.2F);
    EXPECT_THAT(center(), is_near({0.1, 0.5, 0}, 0.005));

    const auto through_slab = [&](float thickness) {
        material.set({.base_color = glm::vec3(1), .specular = 0, .subsurface = 1, .thickness = thickness});
        thing.set(MeshInstance{Mesh(shapes::box({0.2F, thickness, 0.2F})), material});
        return center();
    };
    const glm::vec3 ear = through_slab(0.004F);
    EXPECT_NEAR(ear.r, 0.5 * std::exp(-0.4), 0.005);
    EXPECT_GT(ear.r, 4 * ear.g);
    EXPECT_LT(through_slab(0.1F).r, 0.001);

    through_slab(0.004F);
    add(shapes::plane(), {}, {.position = {0, -0.5, 0}});
    EXPECT_EQ(center().r, 0) << "in the shadow of something else";
}

TEST_F(Layers, ALightmapTakesThePlaceOfTheSky) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(100)};
    scene.add(Sun{.lux = static_cast<float>(pi)});
    add_floor(Material({.base_color = glm::vec3(0.5F),
                        .specular = 0,
                        .lightmap_luminance = 8,
                        .lightmap = {texture_of(1, {{255, 0, 0, 255}})}}));
    EXPECT_THAT(center(), is_near({4.5, 0.5, 0.5}, 0.01));
}

TEST_F(Layers, UnlitSurfacesIgnoreWhereLightComesFrom) {
    add(shapes::sphere(3), Material({.base_color = {1, 0.5F, 0}, .unlit = true}));
    EXPECT_THAT(center(), is_near({1, 0.5, 0}, 0.001));

    scene.add(Sun{.direction = {1, 0, 0}});
    const HdrImage image = luminance();
    EXPECT_GT(image.at(0, 0).r, 1000) << "it keeps up with the exposure";
    EXPECT_EQ(image.at(0, 0), image.at(64, 48));
}

TEST_F(Layers, TheForwardPathMatchesTheDeferredOne) {
    Random random;
    settings.sky = {.color = glm::vec3(0.1F), .horizon = glm::vec3(0.3F)};
    scene.add(Sun{.direction = {1, -2, 1}, .lux = 2});
    add_floor(Material({.base_color_map = {texture_of(2, {{200, 90, 0, 255}, {0, 90, 200, 255}})}}), 12);
    for (double x = -3; auto [name, data] : white_materials(0.4F)) {
        data.base_color = random.in_cube(0.1F, 1);
        add(shapes::sphere(), Material(data), {.position = {x++, 0.5, 0}});
    }
    for (int lamp = 0; lamp < 4096; ++lamp) {
        scene.add(PointLight{.color = random.in_cube(0, 1), .candela = 0.05F, .range = 1},
                  {.position = random.in_cube(-5, 5) * glm::vec3(1, 0.1F, 1) + glm::vec3(0, 0.7F, 0)});
    }
    size = {130, 60};
    const HdrImage deferred = luminance();
    settings.shading.path = ShadingPath::forward;
    EXPECT_GE(agreement(deferred, luminance(), 0.01F), 0.995);
    EXPECT_THAT(renderer.stats().passes, testing::Each(testing::Field(&PassTime::name, testing::Ne("resolve"))));
}

} // namespace
} // namespace gloam::test
