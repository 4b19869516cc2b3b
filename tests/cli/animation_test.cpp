#include "cli/program.h"

#include <nlohmann/json.hpp>

#include <array>

namespace gloam::test {
namespace {

using Json = nlohmann::json;

/// In one second the clip `slide` moves the front triangle 1 m to the right, and `pan` moves the camera as far.
class Animation : public Program {
public:
    Animation() {
        const std::array<float, 8> keys{0, 1, 0, 0, 0, 1, 0, 0};
        folder.write("keys.bin", {reinterpret_cast<const char*>(keys.data()), sizeof keys});
        edit([](Json& model) {
            model["buffers"].push_back({{"uri", "keys.bin"}, {"byteLength", 32}});
            model["bufferViews"].push_back({{"buffer", 1}, {"byteLength", 32}});
            model["accessors"].push_back(Json::parse(
                R"({"bufferView": 2, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]})"));
            model["accessors"].push_back(Json::parse(
                R"({"bufferView": 2, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"})"));
            model["nodes"].push_back({{"children", {2}}});
            model["scenes"] = Json::parse(R"([{"name": "all", "nodes": [0, 1, 4]}, {"name": "bare", "nodes": [0]}])");
            model["animations"] = Json::parse(R"([
                {"name": "slide", "samplers": [{"input": 2, "output": 3}],
                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
                {"name": "pan", "samplers": [{"input": 2, "output": 3}],
                 "channels": [{"sampler": 0, "target": {"node": 4, "path": "translation"}}]}])");
        });
    }

    template <class Edit>
    void edit(const Edit& change) const {
        Json model = Json::parse(folder.read("model.gltf"));
        change(model);
        folder.write("model.gltf", model.dump());
    }

    /// Stands for a file's bytes, which are too many to print.
    [[nodiscard]] std::size_t digest(const std::string& file) const {
        return std::hash<std::string>()(folder.read(file));
    }

    [[nodiscard]] std::size_t picture(const std::string& arguments) const {
        EXPECT_THAT(draw("render", "model.gltf -o out.pfm " + arguments), succeeds());
        return digest("out.pfm");
    }
};

TEST_F(Animation, TheFirstClipLoopsUnlessAnotherIsChosen) {
    const std::size_t halfway = picture("--time 0.5");
    const std::size_t at_rest = picture("--time 0.5 --animation none");
    EXPECT_NE(halfway, at_rest);
    EXPECT_EQ(picture("--time 2.5 --animation slide"), halfway);
    edit([](Json& model) { model["nodes"][0]["translation"] = {0.5, 0, 0}; });
    EXPECT_EQ(picture("--animation none"), halfway);
}

TEST_F(Animation, ALevelPlaysTheClipThatItNames) {
    folder.write("level.gloam", R"({"format": "gloam level", "version": 1,
        "entities": [{"model": "model.gltf", "animation": {"clip": "pan"}}]})");
    ASSERT_THAT(draw("render", "level.gloam -o level.pfm --time 0.5"), succeeds());
    EXPECT_EQ(digest("level.pfm"), picture("--animation pan --time 0.5"));
}

TEST_F(Animation, ASequenceFollowsAMovingCamera) {
    ASSERT_THAT(draw("render", "model.gltf -o pan.pfm --animation 1 --duration 1 --fps 2"), succeeds());
    EXPECT_NE(digest("pan_0000.pfm"), digest("pan_0001.pfm"));
    EXPECT_EQ(digest("pan_0001.pfm"), picture("--animation pan --time 0.5"));
}

TEST_F(Animation, AFramingCameraStaysWhereItIs) {
    edit([](Json& model) { model["scene"] = 1; });
    EXPECT_NE(picture("--animation slide"), picture("--animation slide --time 0.5"));
}

TEST_F(Animation, AnUnknownClipIsBadInput) {
    EXPECT_THAT(draw("render", "model.gltf -o out.png --animation 2"), fails(2, "the scene has 'slide', 'pan'"));
    EXPECT_THAT(gloam("view model.gltf --animation run"), fails(2, "there is no clip 'run'"));
}

TEST_F(Animation, InfoListsClipsAndScenes) {
    const Json info = Json::parse(gloam("info model.gltf --json").out);
    EXPECT_EQ(info.at("clips"), Json::parse(R"([{"name": "slide", "duration": 1}, {"name": "pan", "duration": 1}])"));
    EXPECT_EQ(info.at("scenes"), Json::array({"all", "bare"}));
    EXPECT_THAT(gloam("info model.gltf").out, testing::HasSubstr(" 1: 'pan', 1 s\n"));
}

TEST_F(Animation, SceneAndVariantReachTheImporter) {
    EXPECT_EQ(Json::parse(gloam("info model.gltf --json --scene bare").out).at("instances"), 1);
    EXPECT_THAT(draw("render", "model.gltf -o out.png --variant gilded"), fails(2, "gilded"));
    EXPECT_THAT(gloam("info demo:courtyard --scene bare"), fails(2, "only for models"));
}

} // namespace
} // namespace gloam::test
