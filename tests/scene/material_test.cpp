#include "core/access.h"
#include "scene/matchers.h"
#include "scene/material_state.h"

#include <cmath>

namespace gloam::test {
namespace {

using testing::StartsWith;

TEST(Material, CopiesShareChangesAndCountThem) {
    Material material;
    const Material copy = material;
    material.set({.roughness = 0.25F});
    EXPECT_EQ(copy.data().roughness, 0.25F);
    EXPECT_EQ(detail::Access::state(copy)->version, 1);
    EXPECT_EQ(material, copy);
    EXPECT_NE(material, Material(copy.data()));
}

TEST(Material, RefusesABadValueAndKeepsItsOwn) {
    Material material({.name = "brass"});
    EXPECT_THAT(error_of([&] { material.set({.metallic = 2}); }), StartsWith("metallic: "));
    EXPECT_THAT(error_of([&] { material.set({.emission = {0, std::nanf(""), 0}}); }), StartsWith("emission: "));
    EXPECT_EQ(error_of([&] { material.set({.normal_map = {.uv_set = 2}}); }), "uv_set: must be 0 or 1, not 2");
    EXPECT_THAT(error_of([] { return Material({.base_color = glm::vec3(-1)}); }), StartsWith("base_color: "));
    EXPECT_EQ(material.data().name, "brass");
    EXPECT_EQ(detail::Access::state(material)->version, 0);
}

TEST(Texture, HoldsOnlyAnImageThatFillsItsSize) {
    const Image image{.size = {2, 1}, .pixels = {{1, 2, 3, 4}, {5, 6, 7, 8}}};
    EXPECT_EQ(Texture(image).image(), image);
    EXPECT_EQ(error_of([&] { return Texture({.size = {2, 2}, .pixels = image.pixels}); }),
              "a 2x2 image needs 4 pixels, not 2");
    EXPECT_EQ(error_of([] { return Texture({.size = {max_image_side + 1, 1}}); }),
              "the image is 16385x1 pixels, but each side must be from 1 to 16384");
    EXPECT_EQ(error_of([] { return Texture().image(); }), "there is no texture to take an image from");
}

} // namespace
} // namespace gloam::test
