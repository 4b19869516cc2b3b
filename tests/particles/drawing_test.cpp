#include "render/stage.h"

#include <glm/gtc/color_space.hpp>

#include <cmath>

namespace gloam::test {
namespace {

using glm::vec3;

constexpr ParticleMotion afloat{.gravity = vec3(0)};

/// The camera is 4 m above the origin, and a pixel is 10 cm wide at every height.
class ParticleDrawing : public Stage {
public:
    ParticleDrawing() { camera.lens.orthographic_height = 4.9F; }

    Entity place(const ParticleLook& look, const glm::dvec3& position = {}, int count = 1) {
        return scene.add(Emitter{.bursts = {{count}}, .head_start = 0.5F, .life = 2, .motion = afloat, .look = look},
                         {.position = position});
    }

    HdrImage shown() {
        scene.update(0);
        return luminance();
    }

    vec3 middle() { return shown().at(32, 24); }
};

ParticleLook glow(const vec3& emission, float size, float opacity = 1, ParticleBlend blend = ParticleBlend::sorted) {
    return {.blend = blend, .keys = {{.size = size, .opacity = opacity, .color = vec3(0), .emission = emission}}};
}

ParticleLook spark(const vec3& emission, float size) {
    return glow(emission, size, 1, ParticleBlend::additive);
}

glm::dvec3 total(const HdrImage& image) {
    glm::dvec3 sum(0);
    for (const vec3& pixel : image.pixels) {
        sum += pixel;
    }
    return sum;
}

/// A soft disc's mean opacity is a third. In pixels.
double disc_area(double size) {
    return pi * std::pow(size / 0.2, 2) / 3;
}

void expect_close(const vec3& found, const vec3& wanted, float share = 0.01F) {
    EXPECT_LE(glm::distance(found, wanted), share * glm::length(wanted)) << found.x << ' ' << found.y << ' ' << found.z;
}

TEST_F(ParticleDrawing, GivesTheSameLightAtAnySizeAndPlace) {
    for (const ParticleBlend blend : {ParticleBlend::additive, ParticleBlend::sorted}) {
        for (const float width : {0.002F, 0.1F, 1.0F, 4.0F}) {
            Entity entity = place(glow(vec3(100), width, 1, blend), {0.37 * width, 0, 0.03});
            EXPECT_NEAR(total(shown()).x / (100 * disc_area(width)), 1, 0.04) << width;
            entity.destroy();
        }
    }
}

TEST_F(ParticleDrawing, SumsHoldACandleBesideManySuns) {
    place(spark(vec3(1.6e9F), 0.4F), {}, 3000);
    place(spark({1, 0.5F, 0.25F}, 0.4F), {1, 0, 0});
    place(spark(vec3(1), 0.4F), {-1, 0, 0}, 1000);
    const HdrImage image = shown();
    expect_close(image.at(32, 24), vec3(3000 * 1.6e9F), 1e-4F);
    expect_close(image.at(42, 24), {1, 0.5F, 0.25F}, 1e-4F);
    expect_close(image.at(22, 24), vec3(1000), 1e-4F);
}

TEST_F(ParticleDrawing, BlendsByDepthAcrossEmittersAndByAgeAtOneDepth) {
    place(glow({1, 0, 0}, 2, 0.5F), {0, 1, 0});
    place(glow({0, 0, 1}, 2, 0.5F), {0, 2, 0});
    place(glow({0, 1, 0}, 2, 0.5F), {0, 1, 0});
    expect_close(middle(), {0.125F, 0.25F, 0.5F});
}

TEST_F(ParticleDrawing, SortsManyLayers) {
    // More than one merge, and more than a tile lists at once.
    constexpr int layers = 12;
    constexpr int each = 100;
    vec3 wanted(0);
    for (int layer = 0; layer < layers; ++layer) {
        const auto color_of = [](int level) { return vec3(level, layers - level, level % 2); };
        place(glow(color_of(layer * 5 % layers), 0.5F, 0.002F), {0, 0.1 * (layer * 5 % layers), 0}, each);
        wanted = glm::mix(color_of(layer), wanted, std::pow(0.998F, float{each}));
    }
    expect_close(middle(), wanted, 0.004F);
}

TEST_F(ParticleDrawing, SmokeHidesOnlyTheSparksBehindIt) {
    place(glow(vec3(0), 3, 0.75F), {0, 1, 0});
    place(spark({1, 0, 0}, 0.4F), {0, 0, 0});
    place(spark({0, 1, 0}, 0.4F), {0, 2, 0});
    expect_close(middle(), {0.25F, 1, 0});
}

TEST_F(ParticleDrawing, FadesBeforeASurface) {
    add_floor(glowing({0, 1, 0}));
    for (const ParticleBlend blend : {ParticleBlend::additive, ParticleBlend::sorted}) {
        for (const float height : {-0.1F, 0.1F, 0.3F, 0.9F}) {
            Entity entity = place(glow({1, 0, 0}, 1, 1, blend), {0, height, 0});
            const float share = std::clamp(height / 0.5F, 0.0F, 1.0F);
            expect_close(middle(), {share, blend == ParticleBlend::sorted ? 1 - share : 1, 0});
            entity.destroy();
        }
    }
}

TEST_F(ParticleDrawing, KeysAndFramesFollowItsLife) {
    const ParticleLook look{
        .keys = {{.at = 1, .size = 3, .color = vec3(0), .emission = vec3(5)},
                 {.size = 1, .color = vec3(0), .emission = vec3(1)}},
        .flip_book = {.texture =
                          texture_of(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}),
                      .columns = 2,
                      .rows = 2}};
    place(look);
    HdrImage image = shown();
    expect_close(image.at(32, 24), 2.0F * vec3(0.25F, 0.75F, 0));
    EXPECT_EQ(count_pixels(image, [](const vec3& pixel) { return pixel.y > 0; }), 15U * 15);
    scene.update(1);
    expect_close(middle(), 4.0F * vec3(0.25F, 0.25F, 1));
    scene.update(0.51);
    EXPECT_EQ(total(shown()), glm::dvec3(0));
}

TEST_F(ParticleDrawing, StretchesBackAlongItsPathAtTheClocksMoment) {
    ParticleLook look = spark(vec3(1), 0.4F);
    look.stretch = 0.2F;
    scene.add(Emitter{.bursts = {{1}}, .launch = {.direction = {1, 0, 0}, .speed = 10}, .motion = afloat, .look = look},
              {.position = {-3, 0, 0}});
    scene.update(0.41);
    const HdrImage image = luminance();
    double moment = 0;
    for_each_pixel([&](int x, int y) { moment += (x - 32) * double{image.at(x, y).x}; });
    EXPECT_NEAR(moment / total(image).x, 1, 0.02);
    EXPECT_NEAR(total(image).x / disc_area(0.4), 2.4 / 0.4, 0.1);
}

TEST_F(ParticleDrawing, ScattersSunsLampsAndTheSky) {
    const vec3 color(0.8F, 0.4F, 0.2F);
    const auto sphere = static_cast<float>(4 * pi);
    place({.keys = {{.size = 0.4F, .color = color}}});
    settings.lights.ambient = vec3(3);
    expect_close(middle(), 3.0F * color);
    settings.lights.ambient = vec3(0);
    settings.sky = {.mode = SkyMode::uniform, .color = vec3(7)};
    expect_close(middle(), 7.0F * color);
    settings.sky.mode = SkyMode::none;
    Entity sun = scene.add(Sun{.direction = {1, 0, 0}, .lux = 1000});
    expect_close(middle(), color * 1000.0F / sphere);
    EXPECT_GT(shown().at(31, 24).x, 2 * shown().at(33, 24).x);
    sun.destroy();
    scene.add(PointLight{.candela = 900, .range = 1000.0F}, {.position = {3, 0, 0}});
    expect_close(middle(), color * 100.0F / sphere);
}

TEST_F(ParticleDrawing, TakesShadowsInTheAir) {
    place({.keys = {{.size = 0.4F}}}, {0, 0, 0});
    place({.keys = {{.size = 0.4F}}}, {0, 0, 2});
    add(shapes::box({0.1F, 2, 1}), lambertian(vec3(0)), {.position = {-2, 0, 0}});
    add(shapes::box(), lambertian(vec3(0)), {.position = {0, -3, -2}});
    scene.add(Sun{.direction = {1, 0, 0}, .color = {1, 0, 0}, .lux = 1000});
    scene.add(PointLight{.color = {0, 1, 0}, .candela = 1000}, {.position = {-4, 0, 0}});
    const HdrImage image = shown();
    EXPECT_EQ(image.at(32, 24), vec3(0));
    expect_close(image.at(32, 44), vec3(1000, 50, 0) / static_cast<float>(4 * pi));
}

TEST_F(ParticleDrawing, ShadesItself) {
    scene.add(Sun{.direction = {1, 0, 0}});
    scene.add(Emitter{.bursts = {{300}},
                      .head_start = 0.5F,
                      .launch = {.size = vec3(3)},
                      .motion = afloat,
                      .look = {.keys = {{.size = 1}}, .relief = 0, .self_shadow = 1}});
    const HdrImage image = shown();
    EXPECT_GT(image.at(22, 24).x, 2 * image.at(42, 24).x);
}

TEST_F(ParticleDrawing, TakesIndirectLight) {
    camera.lens = {};
    camera.eye.y = 1.5;
    settings.gi.mode = GiMode::traced;
    settings.gi.voxel_size = 0.25F;
    settings.sky = {.mode = SkyMode::uniform, .color = {0, 0, 100}};
    add(shapes::box(vec3(4)), glowing({10, 5, 0}, true));
    place({.keys = {{.size = 0.4F, .color = vec3(0.5F)}}});
    expect_close(middle(), {5, 2.5F, 0}, 0.1F);
}

TEST_F(ParticleDrawing, IsFoggedAsASurfaceThereWouldBe) {
    settings.fog = {.mode = FogMode::distance, .extinction = 0.2F, .emission = {0, 3, 0}, .falloff = std::nullopt};
    Entity floor = add_floor(glowing({9, 0, 0}));
    const vec3 wanted = middle();
    floor.set_position({0, -5, 0});
    floor.set(MeshInstance{floor.get<MeshInstance>()->mesh, glowing(vec3(0))});
    Entity sorted = place(glow({9, 0, 0}, 1));
    expect_close(middle(), wanted);
    sorted.destroy();
    place(spark({9, 0, 0}, 0.4F));
    EXPECT_NEAR(middle().x, wanted.x, 0.02);
}

TEST_F(ParticleDrawing, StillsAndViewportsShowOneMoment) {
    camera = {.eye = {0, 1, 3}, .target = {0, 1, 0}};
    settings.sky = {.mode = SkyMode::uniform, .color = vec3(500)};
    play_effect(scene, effects::fire());
    scene.update(1.5);
    const HdrImage first = luminance(3);
    EXPECT_GT(count_pixels(first, [](const vec3& pixel) { return pixel.x > 2000; }), 20U);
    EXPECT_TRUE(luminance(3) == first);
    renderer = engine().create_renderer();
    EXPECT_TRUE(luminance(3) == first);
    settings.particles.enabled = false;
    EXPECT_EQ(count_pixels(luminance(), [](const vec3& pixel) { return pixel.x > 501; }), 0U);
}

TEST_F(ParticleDrawing, TaaLeavesNoTrailAndLosesNoSpark) {
    settings.post = unprocessed();
    settings.post.anti_aliasing = AntiAliasing::taa;
    renderer.resize(size);
    for (const ParticleBlend blend : {ParticleBlend::additive, ParticleBlend::sorted}) {
        Entity entity = scene.add(Emitter{.bursts = {{1}},
                                          .launch = {.direction = {1, 0, 0}, .speed = 30},
                                          .motion = afloat,
                                          .look = glow(vec3(0.8F), 0.4F, 1, blend)},
                                  {.position = {-3, 0, 0}});
        for (int frame = 0; frame < 10; ++frame) {
            scene.update(1.0 / 60);
            renderer.draw(scene, camera);
        }
        const Image image = renderer.picture();
        double sum = 0;
        for_each_pixel([&](int x, int y) {
            sum += glm::convertSRGBToLinear(vec3(image.at(x, y)) / 255.0F).r;
            EXPECT_TRUE(std::abs(x - 52) <= 3 || image.at(x, y).r == 0) << x;
        });
        // TAA filters what it sees in squeezed colours, which dims a bright point.
        EXPECT_NEAR(sum / (0.8 * disc_area(0.4)), 1, blend == ParticleBlend::additive ? 0.03 : 0.2);
        entity.destroy();
    }
}

} // namespace
} // namespace gloam::test
