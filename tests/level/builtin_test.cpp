#include "level/builtins.h"
#include "level/form.h"
#include "level/materials.h"
#include "level/painter.h"
#include "scene/matchers.h"
#include "scene/material_state.h"
#include "support/scratch_folder.h"

#include <gloam/builtin.h>
#include <gloam/procedural.h>

#include <cmath>

namespace gloam::test {
namespace {

using testing::HasSubstr;

TEST(Kit, EachSolidShapeFillsItsSize) {
    const glm::vec3 size(3, 2.5F, 2);
    for (int index = 0; const std::string_view name : choice_names(KitShape{})) {
        const auto shape = static_cast<KitShape>(index++);
        if (shape != KitShape::plane && shape != KitShape::sheet) {
            EXPECT_THAT(Mesh(shapes::kit(shape, size), {}).bounds().size(), is_near(size, 0.02)) << name;
        }
    }
    EXPECT_THAT(error_of([] { shapes::kit(KitShape::stairs, {1, NAN, 1}); }), HasSubstr("size"));
    EXPECT_THAT(error_of([] { shapes::kit(KitShape::stairs, {1, 1e30, 1}); }), HasSubstr("size"));
    EXPECT_THAT(error_of([] { shapes::kit(KitShape::box, {1, 0, 1}); }), HasSubstr("size"));
}

TEST(BuiltinMaterials, ComeFromTheCacheAsTheyWerePainted) {
    const ScratchFolder folder;
    const Engine engine({.cache_folder = folder.path(), .threads = 1});
    const auto kept = [&] { return std::vector(std::filesystem::directory_iterator(folder / "textures"), {}); };
    level::cached_material(engine, "iron");
    ASSERT_EQ(kept().size(), 1);
    const std::filesystem::path iron = kept().front();

    level::MaterialEntry cached{level::cached_material(engine, "iron")};
    level::MaterialEntry painted{level::make_builtin_material("iron")};
    EXPECT_EQ(cached.data.name, "iron");
    EXPECT_EQ(level::Form(cached).write(), level::Form(painted).write());
    for (const detail::MapSlot& slot : detail::map_slots) {
        const auto image = [&](const MaterialData& data) {
            return (data.*slot.map).texture ? (data.*slot.map).texture.image() : Image();
        };
        EXPECT_TRUE(image(cached.data) == image(painted.data));
    }

    // With another's file in its place, it is that one.
    std::filesystem::remove(iron);
    level::cached_material(engine, "glass");
    std::filesystem::rename(kept().at(0), iron);
    EXPECT_EQ(level::cached_material(engine, "iron").transmission, 1);
}

TEST(Procedural, NoiseRepeatsAndPaintFollowsItsPattern) {
    EXPECT_EQ(procedural::noise({0.25F, 0.5F}, 4), procedural::noise({1.25F, -0.5F}, 4));
    const auto ramp = [](glm::vec2 uv) { return procedural::Texel{.height = uv.x * procedural::pattern_size}; };
    const MaterialData sloped = procedural::paint(8, ramp, true);
    EXPECT_EQ(sloped.normal_map.texture.image().at(4, 4), glm::u8vec4(37, 128, 218, 255)) << "45 degrees";
    EXPECT_FLOAT_EQ(sloped.height_scale, procedural::pattern_size * 7 / 8);
    EXPECT_FALSE(procedural::paint(8, [](glm::vec2) { return procedural::Texel{}; }, true).height_map.texture);

    EXPECT_THAT(error_of([&] { procedural::paint(0, ramp); }), HasSubstr("side"));
    EXPECT_THAT(error_of([] { procedural::paint(1, [](glm::vec2) { return procedural::Texel{.alpha = NAN}; }); }),
                HasSubstr("pattern"));
    EXPECT_THAT(error_of([] { procedural::noise({0, 0}, 0); }), HasSubstr("cells"));
}

} // namespace
} // namespace gloam::test
