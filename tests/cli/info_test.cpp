#include "cli/program.h"

#include <nlohmann/json.hpp>

namespace gloam::test {
namespace {

using Json = nlohmann::json;
using Info = Program;

TEST_F(Info, CountsSharedThingsOnce) {
    EXPECT_EQ(Json::parse(gloam("info model.gltf --json").out), Json::parse(R"({
        "nodes": 4, "meshes": 1, "instances": 2, "triangles": 2, "vertices": 6, "materials": 1, "textures": 0,
        "lights": 0, "joints": 0, "morph_targets": 0, "clips": [], "scenes": ["main"], "variants": [],
        "material_names": [], "cameras": ["front", "back"], "bounds": {"min": [-1, -1, -2], "max": [1, 1, 0]}})"));
}

TEST_F(Info, PrintsTextByDefault) {
    const Outcome outcome = gloam("info model.gltf");
    EXPECT_THAT(outcome.out, testing::HasSubstr("triangles      2\n"));
    EXPECT_THAT(outcome.out, testing::EndsWith("cameras        'front', 'back'\nbounds         -1,-1,-2 to 1,1,0 m\n"));
}

TEST_F(Info, AnEmptySceneHasNoBounds) {
    edit_model("[0, 1, 2, 3]", "[2]");
    EXPECT_TRUE(Json::parse(gloam("info model.gltf --json").out).at("bounds").is_null());
}

TEST_F(Info, DescribesTheDemo) {
    EXPECT_THAT(gloam("info demo:shafts --strict"), succeeds());
    EXPECT_THAT(gloam("info demo:cloth --strict"), succeeds());
    EXPECT_THAT(gloam("info demo:character --strict"), succeeds());
    const Json demo = Json::parse(gloam("info demo:courtyard --json").out);
    EXPECT_GT(demo.at("lights"), 200);
    EXPECT_GT(demo.at("textures"), 0);
    EXPECT_EQ(demo.at("cameras").at(0), "court");
}

TEST_F(Info, AMissingFileIsBadInput) {
    EXPECT_THAT(gloam("info absent.glb"), fails(2, "absent.glb"));
}

} // namespace
} // namespace gloam::test
