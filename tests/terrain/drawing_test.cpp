#include "terrain/survey.h"

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

using TerrainShape = Survey;

/// Its size is no multiple of a chunk's, and its chunks differ much in roughness.
HeightField crags() {
    HeightField field = make_height_field({601, 534}, 1, {.height = 60, .hill_size = 150, .roughness = 0.6F});
    field.flatten({.center = {200, 190}, .radius = 150, .hardness = 0.7F}, 20);
    return field;
}

TEST_F(TerrainShape, ARayHitsWhatIsDrawnBeforeAndAfterACrater) {
    HeightField field = make_height_field({200, 150}, 0.5F, {.height = 9, .hill_size = 25, .roughness = 0.6F});
    Entity ground = scene.add(Terrain{.height_field = field},
                              {{-40, 3, 7}, glm::angleAxis(0.7F, glm::vec3(0, 1, 0)), glm::vec3(1.5)});
    ground.set(Collider{.shape = ColliderShape::height_field, .height_field = field});
    EXPECT_EQ(scene.bounds().max.y, 3 + (1.5 * field.bounds().max.y));
    // Where four tiles of the collider meet, and four chunks.
    const Brush blast{.center = {63, 63}, .radius = 5};
    const glm::dvec3 middle = ground.world_matrix() * glm::dvec4(63, field.height_at(blast.center), 63, 1);
    camera = {.eye = middle + glm::dvec3(3, 18, 4), .target = middle, .lens = {.fov = 36}};
    size = {120, 120};

    const auto expect_agreement = [&] {
        scene.update(1.0 / 60);
        const Points drawn = points();
        for (const auto& point : drawn.pixels) {
            const glm::dvec3 seen = point.value_or(camera.target);
            const auto hit = Physics(scene).cast_ray(camera.eye, glm::mix(camera.eye, seen, 2.0));
            EXPECT_LT(glm::distance(hit.value_or(Hit{}).point, seen), 0.01);
            EXPECT_LT(glm::distance(ground_at(ground, seen).value_or(GroundPoint{}).position, seen), 0.01);
            if (HasFailure()) {
                break;
            }
        }
        return drawn.at(60, 60).value_or(camera.eye).y;
    };
    const double before = expect_agreement();
    field.crater(blast, 2);
    EXPECT_LT(expect_agreement(), before - 2);
    EXPECT_FALSE(ground_at(ground, {-900, 0, 0}));
}

TEST_F(TerrainShape, ARayHitsCoarseAndSteepGroundExactly) {
    const HeightField field = make_height_field({33, 33}, 30, {.height = 500, .hill_size = 300});
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = field});
    for (int ray = 0; ray < 400; ++ray) {
        const glm::dvec3 end(150 + (1.7 * ray), -10, 150 + std::fmod(61.3 * ray, 650));
        const glm::dvec3 point = Physics(scene).cast_ray(end + glm::dvec3(120, 700, -90), end).value_or(Hit{}).point;
        EXPECT_NEAR(point.y, field.height_at({point.x, point.z}), 0.002) << ray;
    }
}

TEST_F(TerrainShape, GroundAndGrassHaveNoMotionWhileSomethingElseMoves) {
    scene.add(Terrain{.height_field = plain(17, 1)}).set(Grass{.density = 20});
    scene.settings().debug.view = DebugView::motion;
    camera = {.eye = {8, 3, 8}, .target = {8, 0, 7}};
    Entity unseen = scene.add(MeshInstance{Mesh(shapes::box())}, {.position = {0, 20, 0}});
    Renderer stream = engine().create_renderer({.size = {32, 32}});
    stream.draw(scene, camera);
    stream.draw(scene, camera);
    const Image at_rest = stream.picture();
    unseen.set_position({1, 20, 0});
    stream.draw(scene, camera);
    EXPECT_EQ(stream.picture(), at_rest);
}

TEST_F(TerrainShape, NoSkyShowsThroughSeamsFromAHundredCameras) {
    const HeightField field = crags();
    scene.add(Terrain{.height_field = field});
    size = {128, 96};
    Random random;
    for (int view = 0; view < 100 && !HasFailure(); ++view) {
        settings.raster.mode = std::array{RasterMode::compute, RasterMode::split, RasterMode::hardware}[view % 3];
        settings.lod.error = random.between(0.1F, 3);
        const glm::vec2 place(random.between(200, 400), random.between(200, 330));
        const glm::vec3 way = random.in_cube(-1, 1);
        const bool looks_down = view % 2 == 0;
        camera = {.eye = {place.x, field.height_at(place) + random.between(15, looks_down ? 70 : 40), place.y}};
        camera.target = camera.eye + glm::dvec3(way.x, looks_down ? -5 : 0, way.z);
        const Points drawn = points();
        // A level camera's columns are upright planes, in which no sky can be below ground.
        for_each_pixel([&](int x, int y) {
            EXPECT_TRUE(drawn.at(x, y) || (!looks_down && (y == 0 || !drawn.at(x, y - 1)))) << "view " << view;
        });
    }
}

TEST_F(TerrainShape, DetailChangesContinuouslyAndKeepsWithinItsError) {
    const HeightField field = crags();
    scene.add(Terrain{.height_field = field});
    look_down_on({384, 256}, 64, 100); // a pixel is a metre
    settings.lod.enabled = false;
    Points last = points();
    settings.lod.enabled = true;
    double worst = 0;
    for (int step = 0; step < 70; ++step) {
        const float error = 0.1F * std::pow(1.06F, static_cast<float>(step));
        settings.lod.error = error;
        const Points drawn = points();
        for_each_pixel([&](int x, int y) {
            const glm::dvec3 point = drawn.at(x, y).value_or(camera.eye);
            const glm::vec2 place(point.x, point.z);
            const double across = field.normal_at(place).y;
            worst = std::max(worst, std::abs(point.y - field.height_at(place)) * across);
            EXPECT_LT(worst, 1.5 * error);
            EXPECT_LT(std::abs(point.y - last.at(x, y).value_or(camera.eye).y) * across, 0.5 * error);
        });
        last = drawn;
    }
    EXPECT_GT(worst, 1);
}

TEST_F(TerrainShape, AnEditCostsInProportionToItsArea) {
    const auto bytes_for = [&](int samples, float radius) {
        HeightField field = plain(samples, 1);
        PaintMap paint({.size = glm::ivec2(samples), .extent = field.extent(), .channels = 2});
        Entity ground = scene.add(Terrain{.height_field = field, .layers = {{}, {}}, .paint = paint});
        renderer.resize({16, 16});
        renderer.draw(scene, camera);
        renderer.draw(scene, camera);
        EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
        const Brush brush{.center = {192, 192}, .radius = radius};
        const GridRect rect = field.raise(brush, 1);
        paint.cover(brush, 1);
        renderer.draw(scene, camera);
        ground.destroy();
        // Beside the samples of both, it sends the bounds of the one chunk.
        return static_cast<double>(renderer.stats().uploaded_bytes) - (8.0 * rect.size.x * rect.size.y);
    };
    const double overhead = bytes_for(257, 3);
    EXPECT_GT(overhead, 0);
    EXPECT_LT(overhead, 17'000);
    EXPECT_EQ(bytes_for(257, 60), overhead);
    EXPECT_EQ(bytes_for(1025, 3), overhead);
}

TEST_F(TerrainShape, BadComponentsAreRefused) {
    EXPECT_THAT([&] { scene.add(Terrain{.layers = {{}, {.size = 0}}}); },
                ThrowsMessage<Error>(HasSubstr("layers[1].size")));
    EXPECT_THAT([&] { scene.add(Terrain{.layers = std::vector<TerrainLayer>(9)}); },
                ThrowsMessage<Error>(HasSubstr("at most 8")));
    EXPECT_THAT([&] { scene.add(Grass{.rule = {.min_slope = 50, .max_slope = 40}}); },
                ThrowsMessage<Error>(HasSubstr("rule.min_slope")));
    scene.add(Terrain{}).set(Grass{});
    EXPECT_FALSE(points().at(30, 20));
}

class TerrainLight : public Survey {
public:
    TerrainLight() { look_down_on({16, 16}, 4, 2); }

    HeightField field = plain(65, 0.5F);
    PaintMap paint{{.size = {129, 129}, .extent = {32, 32}, .channels = 2}};
    Entity ground = scene.add(Terrain{
        .height_field = field,
        .layers = {{lambertian(glm::vec3(0.5F))}, {.material = lambertian({0.9, 0, 0}), .is_painted_only = true}},
        .paint = paint,
        .variation = 0});
};

TEST_F(TerrainLight, ShadowsFollowAnEditButNotTheCamera) {
    scene.add(SpotLight{.direction = {1, -0.4, 0}, .candela = 1000, .casts_shadows = true}, {{6, 4, 16}});
    scene.add(Sun{.direction = {1, -0.4, 0}, .lux = 4});
    settings.post = unprocessed();
    renderer.resize(size);
    const auto draw = [&] {
        renderer.draw(scene, camera);
        return renderer.picture().at(32, 32).g;
    };
    EXPECT_GT(draw(), 200);
    settings.lod.error = 30.0F;
    draw();
    EXPECT_EQ(renderer.stats().lamp_shadows.maps_drawn, 0);
    settings.lod.error.reset();
    field.raise({.center = {11, 16}, .radius = 3}, 4);
    EXPECT_EQ(draw(), 0);
    EXPECT_EQ(renderer.stats().lamp_shadows.maps_drawn, 1);
}

TEST_F(TerrainLight, IndirectLightFollowsShapeAndPaintButNotTheCamera) {
    settings.gi = {.mode = GiMode::traced, .reflections = false, .voxel_size = 0.5F};
    settings.shadows.enabled = false;
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    settings.post = unprocessed();
    size = {16, 16};
    renderer.resize(size);
    const auto settle = [&] {
        renderer.draw(scene, camera);
        const std::uint64_t bricks = renderer.stats().bricks_voxelized;
        for (int frame = 0; frame < 10; ++frame) {
            renderer.draw(scene, camera);
        }
        return std::pair(glm::ivec3(renderer.picture().at(8, 8)), bricks);
    };
    // Gives the scene its full height from the start.
    field.raise({.center = {2, 2}, .radius = 2}, 9);
    const auto [open, all_bricks] = settle();
    EXPECT_NEAR(open.g, 188, 4); // half, in sRGB

    camera.eye.x = camera.target.x = 16.5;
    camera.lens.orthographic_height = 300;
    renderer.draw(scene, camera);
    EXPECT_EQ(renderer.stats().bricks_voxelized, 0);
    camera.lens.orthographic_height = 1;

    for (const float x : {13.0F, 20.0F}) {
        field.raise({.center = {x, 16}, .radius = 2.5F, .hardness = 0.7F}, 6);
    }
    const auto [sheltered, bricks] = settle();
    EXPECT_LT(sheltered.g, open.g - 15);
    EXPECT_LT(bricks, all_bricks / 8);

    for (const float x : {13.0F, 20.0F}) {
        paint.cover({.center = {x, 16}, .radius = 3, .hardness = 1}, 1);
    }
    const glm::ivec3 reddened = settle().first;
    EXPECT_GT(reddened.r, reddened.g + 10);
    EXPECT_GT(reddened.g, 80);
}

class TerrainLayers : public Survey {
public:
    static Texture speckles() {
        Random random;
        std::vector<glm::u8vec4> texels(16UL * 16);
        std::ranges::generate(texels, [&] { return glm::u8vec4(random.below(256)); });
        return texture_of(16, texels);
    }

    /// The mean difference between pixels that are this far apart.
    [[nodiscard]] static double change(const HdrImage& image, glm::ivec2 step) {
        double sum = 0;
        for (int index = 0; index < 40 * 40; ++index) {
            sum +=
                std::abs(image.at(index % 40, index / 40).g - image.at((index % 40) + step.x, (index / 40) + step.y).g);
        }
        return sum / (40 * 40);
    }

    const Material speckled{{.base_color = glm::vec3(1), .base_color_map = {speckles()}}};
};

TEST_F(TerrainLayers, RulesAndPaintPickThem) {
    // Level, a slope of 45 degrees, and level again.
    const HeightField field = field_of(65, 1, [](glm::vec2 at) { return std::clamp(at.x - 24, 0.0F, 16.0F); });
    PaintMap paint({.size = {20, 20}, .extent = field.extent(), .channels = 6});
    Terrain terrain{.height_field = field, .paint = paint, .variation = 0};
    for (int layer = 0; layer < 6; ++layer) {
        terrain.layers.push_back(
            {.material = lambertian(glm::vec3(0.1F * static_cast<float>(layer + 1))), .is_painted_only = layer > 2});
    }
    terrain.layers[1].rule.min_height = 8;
    terrain.layers[2].rule.min_slope = 35;
    scene.add(terrain);
    look_down_on({32, 32}, 64);
    const auto layers_shown = [&] {
        const HdrImage image = colors();
        const auto at = [&](int x) { return static_cast<int>(std::lround(image.at(x, 32).g * 10)) - 1; };
        return glm::ivec4(at(10), at(28), at(36), at(55));
    };
    EXPECT_EQ(layers_shown(), glm::ivec4(0, 2, 2, 1));
    paint.cover({.center = {10, 32}, .radius = 8, .hardness = 1}, 5);
    paint.cover({.center = {37, 32}, .radius = 5, .hardness = 1}, 0);
    EXPECT_EQ(layers_shown(), glm::ivec4(5, 2, 0, 1));
    terrain.layers[1].material.set({.base_color = glm::vec3(0.8F)});
    EXPECT_EQ(layers_shown().w, 7);
}

TEST_F(TerrainLayers, TheHigherOfTwoShowsAndParallaxShiftsIt) {
    std::vector stripes(16, glm::u8vec4(0));
    std::fill_n(stripes.begin(), 8, glm::u8vec4(255));
    const Material stones({.base_color = {1, 0, 0}, .height_scale = 0.1F, .height_map = {texture_of(16, stripes)}});
    const PaintMap halves({.size = {2, 2}, .extent = {8, 8}, .channels = 2, .values = std::vector(8, 0.5F)});
    Entity ground =
        scene.add(Terrain{.height_field = plain(9, 1),
                          .layers = {{lambertian({0, 1, 0})}, {.material = stones, .size = 1, .shuffles = false}},
                          .paint = halves,
                          .variation = 0});
    look_down_on({4.5, 4.5}, 1);
    EXPECT_EQ(colors().at(16, 9), glm::vec3(1, 0, 0));
    EXPECT_EQ(colors().at(48, 9), glm::vec3(0, 1, 0));

    // Seen at 45 degrees, a floor 0.1 m down is shifted by as much.
    std::vector<glm::u8vec4> ramp;
    ramp.reserve(256);
    for (int texel = 0; texel < 256; ++texel) {
        ramp.emplace_back(texel);
    }
    const Material sunken({.base_color = glm::vec3(1),
                           .height_scale = 0.1F,
                           .base_color_map = {texture_of(256, ramp)},
                           .height_map = {texture_of(1, {glm::u8vec4(0)})}});
    ground.set(Terrain{
        .height_field = plain(9, 1), .layers = {{.material = sunken, .size = 1, .shuffles = false}}, .variation = 0});
    camera = {.eye = {2.5, 2, 4.5}, .target = {4.5, 0, 4.5}, .lens = {.fov = 5}};
    const auto u = [&] { return (1.055 * std::pow(colors().at(32, 32).g, 1 / 2.4)) - 0.055; };
    EXPECT_NEAR(u(), 0.6, 0.01);
    settings.terrain.parallax = false;
    EXPECT_NEAR(u(), 0.5, 0.01);
}

TEST_F(TerrainLayers, MapsNeitherRepeatNorStretchOnCliffs) {
    const HeightField field = field_of(33, 1, [](glm::vec2 at) { return at.y < 4 ? 20.0F : 0.0F; });
    Terrain terrain{
        .height_field = field, .layers = {{.material = speckled, .size = 1, .shuffles = false}}, .variation = 0};
    Entity ground = scene.add(terrain);
    look_down_on({16, 16}, 4); // 16 pixels to a repeat
    const double detail = change(colors(), {0, 1});
    EXPECT_LT(change(colors(), {16, 0}), 0.05 * detail);

    const Camera above = std::exchange(camera, {.eye = {16, 10, 20}, .target = {16, 10, 0}, .lens = camera.lens});
    EXPECT_NEAR(change(colors(), {0, 1}), detail, 0.3 * detail);

    camera = above;
    terrain.layers[0].shuffles = true;
    ground.set(terrain);
    EXPECT_GT(change(colors(), {16, 0}), 0.9 * change(colors(), {5, 0}));
}

} // namespace
} // namespace gloam::test
