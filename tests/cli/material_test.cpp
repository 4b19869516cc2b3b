#include "cli/program.h"

#include <gloam/image.h>

namespace gloam::test {
namespace {

/// The triangle's material is called `stone`.
class MaterialOption : public Program {
public:
    MaterialOption() {
        edit_model(R"({"pbrMetallicRoughness")", R"({"name": "stone", "pbrMetallicRoughness")");
        for (const std::string glow : {"3", "7"}) {
            folder.write(glow + ".material",
                         "void surface(Point point, inout Surface surface) { surface.emission = vec3(" + glow + "); }");
        }
    }

    [[nodiscard]] Outcome render(const std::string& arguments) const {
        return draw("render", "model.gltf -o out.pfm --set sky.mode=none " + arguments);
    }

    [[nodiscard]] float luminance() const { return load_hdr_image(folder / "out.pfm").at(16, 12).g; }
};

TEST_F(MaterialOption, ReplacesByNameOrAllAndTheLastOneCounts) {
    ASSERT_THAT(render("--material stone=3.material"), succeeds());
    EXPECT_NEAR(luminance(), 3, 0.05);
    ASSERT_THAT(render("--material stone=3.material --material '*=7.material'"), succeeds());
    EXPECT_NEAR(luminance(), 7, 0.1);
}

TEST_F(MaterialOption, RefusesBadInputAndWritesNothing) {
    EXPECT_THAT(render("--material wood=3.material"), fails(2, "there is no material 'wood'; the scene has 'stone'"));
    EXPECT_THAT(render("--material 3.material"), fails(2, "expected NAME=FILE.material"));
    EXPECT_THAT(render("--material stone=absent.material"), fails(2, "absent.material"));
    EXPECT_THAT(render("--texture-budget 0"), fails(2, "--texture-budget"));
    EXPECT_THAT(new_files(), testing::ElementsAre("3.material", "7.material"));
}

TEST_F(MaterialOption, InfoListsTheNamesThatItTakes) {
    EXPECT_THAT(gloam("info model.gltf").out, testing::HasSubstr("material_names 'stone'\n"));
}

} // namespace
} // namespace gloam::test
