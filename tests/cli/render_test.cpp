#include "cli/program.h"

#include <gloam/image.h>

#include <nlohmann/json.hpp>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Render : public Program {
public:
    [[nodiscard]] Outcome render(const std::string& arguments) const {
        return draw("render", "model.gltf " + arguments);
    }

    [[nodiscard]] HdrImage luminance(const std::string& arguments) const {
        EXPECT_THAT(render("-o luminance.pfm " + arguments), succeeds());
        return load_hdr_image(folder / "luminance.pfm");
    }

    /// The share of the picture that the triangle covers, found by leaving it unlit against a white sky.
    [[nodiscard]] double coverage(const std::string& camera) const {
        const HdrImage image = luminance("--set sky.mode=uniform --set sky.color=1 --set sky.lighting=off " + camera);
        double sky = 0;
        for (const glm::vec3& pixel : image.pixels) {
            sky += pixel.g;
        }
        return 1 - sky / static_cast<double>(image.pixels.size());
    }
};

TEST_F(Render, TwoRunsGiveTheSameBytes) {
    ASSERT_THAT(render("-o first.png"), testing::FieldsAre(0, "", ""));
    ASSERT_THAT(render("-o 'second run.PNG'"), succeeds());
    EXPECT_EQ(folder.read("first.png"), folder.read("second run.PNG"));
    EXPECT_THAT(new_files(), ElementsAre("first.png", "second run.PNG"));

    const Image picture = load_image(folder / "first.png");
    EXPECT_EQ(picture.size, (Size{32, 24}));
    EXPECT_NE(picture.at(16, 12), picture.at(0, 12));
}

TEST_F(Render, LuminanceDoesNotDependOnExposure) {
    ASSERT_THAT(render("-o bright.pfm --set post.exposure=8"), succeeds());
    ASSERT_THAT(render("-o dark.exr --set post.exposure=17"), succeeds());
    EXPECT_GT(load_hdr_image(folder / "bright.pfm").at(16, 12).g, 100);
    EXPECT_THAT(gloam("compare bright.pfm dark.exr --max 0.005"), succeeds());
}

TEST_F(Render, ASkyKeyTakesAwayTheDefaultSun) {
    const float sunlit = luminance("").at(16, 12).g;
    EXPECT_LT(luminance("--set sky.mode=gradient").at(16, 12).g, 0.8F * sunlit);
}

TEST_F(Render, AnAtmosphereKeepsItsSunAndAnHourSelectsIt) {
    EXPECT_GT(luminance("--set sky.mode=atmosphere").at(0, 0).b, 1000);
    const glm::vec3 dusk = luminance("--set day.hour=20").at(0, 0);
    EXPECT_EQ(dusk, luminance("--set day.hour=20 --set sky.mode=atmosphere").at(0, 0));
    EXPECT_LT(dusk.b, 100);
}

TEST_F(Render, AnImageAloneSelectsTheImageSky) {
    // One run of flat RGBE pixels, each 128 x 2^(130 - 136) = 2.
    folder.write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x82\x80\x80\x80\x82");
    EXPECT_NEAR(luminance("--set sky.hdri=sky.hdr").at(0, 0).g, 2, 0.02);
    EXPECT_EQ(luminance("--set sky.mode=none --set sky.hdri=sky.hdr").at(0, 0).g, 0);

    folder.write("dark.gloam", R"({"format": "gloam level", "version": 1, "settings": {"sky.mode": "none"}})");
    ASSERT_THAT(draw("render", "dark.gloam --set sky.hdri=sky.hdr -o level.pfm"), succeeds());
    EXPECT_NEAR(load_hdr_image(folder / "level.pfm").at(0, 0).g, 2, 0.02);
}

TEST_F(Render, ASkyKeyGivesASkyToAFileWithLights) {
    edit_model(R"("scene": 0,)", R"("scene": 0, "extensionsUsed": ["KHR_lights_punctual"],
                                    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},)");
    edit_model(R"("camera": 0,)", R"("camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}},)");
    EXPECT_EQ(luminance("").at(0, 0).b, 0);
    EXPECT_GT(luminance("--set sky.ground=0.5").at(0, 0).b, 1000);
    EXPECT_GT(luminance("--set day.hour=12").at(0, 0).b, 1000);
}

TEST_F(Render, AKeyMeansWhatItMeansInALevel) {
    const auto sky = [this](const std::string& settings, const std::string& options) {
        folder.write("sky.gloam", R"({"format": "gloam level", "version": 1, "settings": {)" + settings + "}}");
        EXPECT_THAT(draw("render", "sky.gloam -o sky.pfm --eye 0,0,0 --target 0,1,1 " + options), succeeds());
        return load_hdr_image(folder / "sky.pfm").at(0, 0);
    };
    EXPECT_EQ(sky(R"("sky.mode": "uniform")", "--set day.hour=12"),
              sky(R"("sky.mode": "uniform", "day.hour": 12)", ""));
}

TEST_F(Render, CamerasAreChosenByNameOrPlace) {
    // The triangle is 2 m2; 90 degrees from 2 m away shows 4 m by 16/3 m.
    EXPECT_NEAR(coverage("--eye -0.1,0,2 --target -0.1,0,0 --fov 90"), 2 / (4 * 16 / 3.0), 0.01);
    EXPECT_NEAR(coverage("--fov 90"), 2 / (6 * 8.0), 0.01);
    EXPECT_NEAR(coverage("--camera back"), 0, 0.002);
    EXPECT_NEAR(coverage("--eye 0,0,0.001 --target 0,0,0"), 1, 0.002);
    EXPECT_THAT(render("-o out.png --camera side"), fails(2, "front"));
}

TEST_F(Render, OptionsTakeTheirUsualSpellings) {
    ASSERT_THAT(render("-o plain.png --eye -0.5,0,2 --target 0,0,0 --set post.exposure=14"), succeeds());
    ASSERT_THAT(render("--eye='-.5, 0, +2' --target=0,0,0 --set=post.exposure=9 --set 'post.exposure = 14' "
                       "--size=32X24 --output=other.png"),
                succeeds());
    EXPECT_EQ(folder.read("plain.png"), folder.read("other.png"));
}

TEST_F(Render, DurationWritesANumberedSequence) {
    ASSERT_THAT(render("-o shot.png --time 1 --duration 0.1 --fps 30"), succeeds());
    EXPECT_THAT(new_files(), ElementsAre("shot_0000.png", "shot_0001.png", "shot_0002.png"));
}

TEST_F(Render, AFailedSequenceLeavesNoImagesAndKeepsOldOnes) {
    folder.write("shot_0000.png", "old");
    std::filesystem::create_directory(folder / "shot_0002.png");
    EXPECT_THAT(render("-o shot.png --duration 1 --fps 3"), fails(2, "shot_0002.png"));
    EXPECT_THAT(new_files(), ElementsAre("shot_0000.png", "shot_0002.png"));
    EXPECT_EQ(folder.read("shot_0000.png"), "old");
}

TEST_F(Render, StatsDescribeTheLastFrame) {
    ASSERT_THAT(render("-o out.png --stats stats.json"), succeeds());
    const auto stats = nlohmann::json::parse(folder.read("stats.json"));
    EXPECT_THAT(stats.at("device").get<std::string>(), HasSubstr("llvmpipe"));
    EXPECT_EQ(stats.at("triangles"), 2);
    EXPECT_GT(stats.at("first_frame_seconds"), 0);
    EXPECT_FALSE(stats.at("passes").empty());
}

TEST_F(Render, AWarningStopsOnlyAStrictRun) {
    edit_model(R"("scene": 0,)", R"("scene": 0, "extensionsUsed": ["ACME_sparkle"],)");
    EXPECT_THAT(render("-o out.png --strict"), testing::FieldsAre(2, "", HasSubstr("ACME_sparkle")));
    EXPECT_THAT(new_files(), IsEmpty());
    EXPECT_THAT(render("-o out.png"), testing::FieldsAre(0, "", HasSubstr("warning")));
    EXPECT_THAT(new_files(), ElementsAre("out.png"));
}

TEST_F(Render, ATruncatedFileIsBadInput) {
    std::filesystem::resize_file(folder / "model.bin", 40);
    EXPECT_THAT(render("-o out.png"), fails(2, "buffers[0]"));
    std::filesystem::resize_file(folder / "model.gltf", 200);
    EXPECT_THAT(render("-o out.png"), fails(2, "model.gltf"));
    EXPECT_THAT(new_files(), IsEmpty());
}

TEST_F(Render, AnIndexOutOfRangeIsBadInput) {
    std::string buffer = folder.read("model.bin");
    buffer.at(44) = 77;
    folder.write("model.bin", buffer);
    EXPECT_THAT(render("-o out.png"), testing::AllOf(fails(2, "model.gltf"), fails(2, "77")));
    EXPECT_THAT(new_files(), IsEmpty());
}

TEST_F(Render, NoUsableDeviceIsAFailureOfTheMachine) {
    const std::string without_drivers = "export VK_DRIVER_FILES=/nonexistent; gloam ";
    EXPECT_THAT(shell(without_drivers + "render model.gltf -o out.png"), fails(1, "Vulkan"));
    EXPECT_THAT(shell(without_drivers + "bench lights 1 -o out.png"), fails(1, "Vulkan"));
    EXPECT_THAT(new_files(), IsEmpty());
    EXPECT_THAT(shell(without_drivers + "info model.gltf"), succeeds());
}

TEST_F(Render, ADriverThatCrashesIsAFailureAndNotASignal) {
    // Lavapipe maps its memory from a file, and faults on it when that file may not grow.
    const std::string starved = "export ASAN_OPTIONS=handle_sigbus=0; ulimit -f 1; gloam render model.gltf -o out.pfm";
    EXPECT_THAT(shell(starved + small_and_validated), fails(1, "crashed"));
    EXPECT_THAT(new_files(), IsEmpty());
}

TEST_F(Render, TheDemoIsAColourfulPicture) {
    ASSERT_THAT(draw("render", "demo:courtyard -o demo.png --strict"), succeeds());
    const Image picture = load_image(folder / "demo.png");
    EXPECT_THAT(picture.pixels, testing::Contains(testing::Truly([](glm::u8vec4 p) { return p.r > p.b + 30; })));
    EXPECT_THAT(picture.pixels, testing::Contains(testing::Truly([](glm::u8vec4 p) { return p.b > p.r + 10; })));
}

} // namespace
} // namespace gloam::test
