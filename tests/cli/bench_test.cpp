#include "cli/program.h"

#include <gloam/image.h>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace gloam::test {
namespace {

using Json = nlohmann::json;

class Bench : public Program {
public:
    [[nodiscard]] Json report(const std::string& arguments) const {
        const Outcome outcome = draw("bench", "--warm-up 1 " + arguments);
        EXPECT_THAT(outcome, succeeds());
        EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1);
        return Json::parse(outcome.out);
    }
};

TEST_F(Bench, ReportsTimesAndTheSettingsThatDiffer) {
    const Json json = report("lights 16 --set raster.mode=hardware");
    for (const char* key : {"median_ms", "cpu_ms", "gpu_ms", "gpu_memory_mb"}) {
        EXPECT_GT(json.at(key), 0) << key;
    }
    EXPECT_GE(json.at("p99_ms"), json.at("median_ms"));
    EXPECT_GE(json.at("worst_ms"), json.at("p99_ms"));
    EXPECT_GE(json.at("update_ms"), 0);
    EXPECT_EQ(json.at("size"), Json::array({32, 24}));
    EXPECT_EQ(json.at("frames"), 2);
    EXPECT_EQ(json.at("lights"), 16);
    EXPECT_FALSE(json.at("passes").empty());
    EXPECT_EQ(json.at("settings").at("raster.mode"), "hardware");
    EXPECT_EQ(json.at("settings").at("post.tone_mapper"), "none");
    EXPECT_FALSE(json.at("settings").contains("quality"));
}

TEST_F(Bench, ThePictureShowsLuminanceAsItIs) {
    EXPECT_EQ(report("instances 4 -o last.png").at("instances"), 5);
    // The background, (0.3, 0.5, 0.8), in sRGB.
    const glm::u8vec4 sky = load_image(folder / "last.png").at(0, 0);
    EXPECT_NEAR(sky.r, 149, 1);
    EXPECT_NEAR(sky.g, 188, 1);
    EXPECT_NEAR(sky.b, 231, 1);
}

TEST_F(Bench, CharactersAreDeformedInEachFrame) {
    const Json json = report("characters 3");
    EXPECT_EQ(json.at("instances"), 1 + (3 * 2)) << "the floor, and each figure's skin and clothes";
    EXPECT_GT(json.at("passes").at("deform"), 0);
}

TEST_F(Bench, SponzaIsTheModelGiven) {
    EXPECT_EQ(report("sponza-lights --model model.gltf").at("triangles"), 2);
    EXPECT_THAT(shell("mkdir deeper; cd deeper; gloam bench sponza"), fails(2, "--model"));
}

TEST_F(Bench, SponzaFullRunsItsFog) {
    const Json json = report("sponza-full --model model.gltf --set gi.mode=off --set clouds.coverage=0");
    EXPECT_EQ(json.at("lights"), 4096 + 1);
    EXPECT_TRUE(json.at("passes").contains("fog light"));
    EXPECT_EQ(json.at("settings").at("sky.mode"), "atmosphere");
}

TEST_F(Bench, BadArgumentsAreRefused) {
    EXPECT_THAT(gloam("bench teapots"), fails(2, "sponza-lights"));
    EXPECT_THAT(gloam("bench lights 0"), fails(2, "N: '0'"));
    EXPECT_THAT(gloam("bench sponza 5"), fails(2, "takes no N"));
    EXPECT_THAT(gloam("bench lights --model model.gltf"), fails(2, "takes no --model"));
    EXPECT_THAT(gloam("bench lights -o out.pfm"), fails(2, ".png"));
}

} // namespace
} // namespace gloam::test
