#include "core/files.h"
#include "io/image/formats.h"
#include "support/scratch_folder.h"

#include <gloam/error.h>
#include <gloam/terrain.h>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace gloam::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

HeightField hills() {
    return make_height_field({65, 41}, 0.5F, {.height = 8, .hill_size = 16});
}

/// It rises by 0.5 along X and falls by 0.25 along Z.
HeightField ramp() {
    HeightFieldData data{.size = {33, 33}, .spacing = 2};
    for (int z = 0; z < 33; ++z) {
        for (int x = 0; x < 33; ++x) {
            data.heights.push_back(static_cast<float>(x - (0.5 * z)));
        }
    }
    return HeightField(data);
}

TEST(HeightField, QueriesFollowItsTriangles) {
    const HeightField cell({.size = {2, 2}, .spacing = 2, .heights = {0, 4, 8, 0}});
    EXPECT_EQ(cell.height_at({1, 1}), 0);
    EXPECT_EQ(cell.height_at({1.5, 0.5}), 2);
    EXPECT_EQ(cell.height_at({0.5, 1.5}), 4);
    EXPECT_EQ(cell.height_at({9, -9}), 4);
    EXPECT_EQ(cell.bounds().max, glm::dvec3(2, 8, 2));
    for (const glm::vec2 place : {glm::vec2(0), glm::vec2(13.3, 40.1)}) {
        EXPECT_LT(glm::distance(ramp().normal_at(place), glm::normalize(glm::vec3(-0.5, 1, 0.25))), 1e-6);
    }
}

TEST(HeightField, EachBrushIsUndoneByRestoringItsRectangle) {
    HeightField field = hills();
    const HeightFieldData before = field.data();
    const Brush brush{.center = {30, 3}, .radius = 5};
    const std::vector<std::function<GridRect()>> edits{
        [&] { return field.raise(brush, 20); }, [&] { return field.lower(brush, 20); },
        [&] { return field.smooth(brush); }, [&] { return field.flatten(brush, 1); },
        [&] { return field.crater(brush, 2); }};
    for (const auto& edit : edits) {
        const GridRect rect = field.reach(brush);
        const std::vector<float> saved = field.heights(rect);
        EXPECT_EQ(edit(), (GridRect{{50, 0}, {15, 17}}));
        EXPECT_NE(field.data().heights, before.heights);
        EXPECT_EQ(field.bounds().max.y, std::ranges::max(field.data().heights));
        field.set_heights(rect, saved);
        EXPECT_EQ(field.data().heights, before.heights);
    }
    EXPECT_TRUE(field.crater({.center = {-99, 0}}, 1).empty());
    EXPECT_TRUE(field.smooth({.center = {0, 99}}).empty());
}

TEST(HeightField, BrushesHaveTheirStatedEffect) {
    HeightField field = ramp();
    field.smooth({.center = {4, 4}, .radius = 40});
    EXPECT_THAT(field.data().heights, Pointwise(FloatNear(1e-4F), ramp().data().heights));
    field.flatten({.center = {32, 32}, .radius = 200, .hardness = 1}, 3);
    EXPECT_THAT(field.data().heights, Each(3));
    field.raise({.center = {8, 8}, .radius = 1, .strength = 0.5F}, 4);
    EXPECT_EQ(field.height_at({8, 8}), 5);
    field.smooth({.center = {8, 8}});
    EXPECT_LT(field.height_at({8, 8}), 3.5);
    field.crater({.center = {40, 40}, .radius = 10}, 2);
    EXPECT_NEAR(field.height_at({40, 40}), 1, 1e-5);
    EXPECT_NEAR(field.height_at({46, 40}), 3.5, 1e-5);
    EXPECT_NEAR(field.height_at({50, 40}), 3, 1e-5);
    EXPECT_THAT([&] { field.raise({.radius = 0}, 1); }, ThrowsMessage<Error>(HasSubstr("radius")));
    EXPECT_THAT([&] { field.crater({}, NAN); }, ThrowsMessage<Error>(HasSubstr("depth")));
}

TEST(HeightField, NoiseRepeatsFromItsSeedAndKeepsItsRange) {
    EXPECT_EQ(hills().data().heights, hills().data().heights);
    const HeightField other = make_height_field({65, 41}, 2, {.seed = 1, .height = 8, .hill_size = 16});
    EXPECT_NE(other.data().heights[0], hills().data().heights[0]);
    EXPECT_GE(other.bounds().min.y, 0);
    EXPECT_LE(other.bounds().max.y, 8);
    EXPECT_GT(other.bounds().size().y, 3);
}

TEST(HeightField, LoadsImagesOfEachDepth) {
    const ScratchFolder folder;
    const auto heights = [&](const char* name) {
        const HeightField field = load_height_field(folder / name, {.black = -10, .white = 90});
        EXPECT_EQ(field.data().size, glm::ivec2(3, 2));
        return field.heights({{0, 0}, {3, 1}});
    };
    io::DeepImage deep = io::blank_image<glm::u16vec4>({3, 2});
    deep.at(1, 0) = {1, 1, 1, 0};
    deep.at(2, 0) = {65535, 0, 0, 65535};
    write_file(folder / "deep.PNG", io::encode_png(deep));
    EXPECT_THAT(heights("deep.PNG"), ElementsAre(-10, FloatNear(-10 + (100 / 65535.0F), 1e-5F), 90));
    Image shallow = io::blank_image<glm::u8vec4>({3, 2});
    shallow.at(1, 0) = {51, 51, 51, 255};
    save_image(folder / "shallow.png", shallow);
    EXPECT_THAT(heights("shallow.png"), ElementsAre(-10, FloatNear(10, 1e-5F), -10));
    EXPECT_FLOAT_EQ(load_paint_map(folder / "shallow.png", {2, 1}, 4).value_at({0.5, 0}, 3), 0.5F);
    save_image(folder / "float.exr", HdrImage{{3, 2}, std::vector(6, glm::vec3(-2))});
    EXPECT_THAT(heights("float.exr"), Each(-210));
    save_image(folder / "thin.png", io::blank_image<glm::u8vec4>({3, 1}));
    EXPECT_THAT([&] { heights("thin.png"); }, ThrowsMessage<Error>(HasSubstr("thin.png: size: must be from 2")));
}

TEST(PaintMap, BrushesPaintCoverAndErase) {
    PaintMap map({.size = {9, 5}, .extent = {16, 16}, .channels = 3});
    const Brush brush{.center = {8, 8}, .radius = 3, .hardness = 1, .strength = 0.5F};
    const GridRect middle{{4, 2}, {1, 1}};
    const std::vector<float> saved = map.values(map.reach(brush));
    EXPECT_EQ(map.paint(brush, 1, 2), (GridRect{{3, 2}, {3, 1}}));
    EXPECT_THAT(map.values(middle), ElementsAre(0, 0, 0.5));
    EXPECT_EQ(map.value_at({8, 10}, 2), 0.25);
    map.cover(brush, 0);
    EXPECT_THAT(map.values(middle), ElementsAre(0.5, 0, 0.25));
    map.erase(brush);
    EXPECT_THAT(map.values(middle), ElementsAre(0.25, 0, 0.125));
    map.set_values(map.reach(brush), saved);
    EXPECT_THAT(map.data().values, Each(0));
    EXPECT_THAT([&] { map.cover(brush, 3); }, ThrowsMessage<Error>(HasSubstr("channel: must be from 0 to 2")));
    EXPECT_THAT([&] { map.set_values(middle, std::vector{0.0F, 2.0F, 0.0F}); },
                ThrowsMessage<Error>(HasSubstr("values[1]")));
}

} // namespace
} // namespace gloam::test
