#include "cli/program.h"

namespace gloam::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Usage = Program;

TEST_F(Usage, HelpAndVersionGoToStandardOutput) {
    EXPECT_THAT(gloam("--version"), testing::FieldsAre(0, testing::MatchesRegex("gloam [0-9.]+\n"), ""));
    EXPECT_THAT(gloam("--help"), testing::FieldsAre(0, HasSubstr("compare"), ""));
    EXPECT_THAT(gloam("render --help"), testing::FieldsAre(0, HasSubstr("--eye X,Y,Z"), ""));
    EXPECT_THAT(gloam("help"), testing::FieldsAre(0, gloam("--help").out, ""));
    EXPECT_THAT(gloam("help render"), testing::FieldsAre(0, gloam("render --help").out, ""));
}

TEST_F(Usage, TheSettingsPageIsUpToDate) {
    EXPECT_EQ(gloam("settings").out, source_file("docs/settings.md")) << "run: ./run gloam settings > docs/settings.md";
    EXPECT_EQ(gloam("components").out, source_file("docs/components.md"))
        << "run: ./run gloam components > docs/components.md";
}

TEST_F(Usage, BadCommandsAreRefused) {
    EXPECT_THAT(gloam(""), fails(2, "a command is needed"));
    EXPECT_THAT(gloam("rendre model.gltf"), fails(2, "unknown command 'rendre'; expected one of view, render,"));
    EXPECT_THAT(gloam("info ''"), fails(2, "name is empty"));
    EXPECT_THAT(gloam("render model.gltf"), fails(2, "--output"));
    EXPECT_THAT(gloam("view"), fails(2, "SCENE"));
    EXPECT_THAT(gloam("info demo:castle"), fails(2, "demo:courtyard"));
}

TEST_F(Usage, BadArgumentsAreRefusedBeforeTheSceneIsRead) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--set sky.colour=1", "the nearest is 'sky.color'"},
        {"--set quality=ultra", "low, medium, high"},
        {"--set quality", "KEY=VALUE"},
        {"--size 0x10", "--size: '0x10'"},
        {"--size 99999x10", "16384"},
        {"--size 640", "WIDTHxHEIGHT"},
        {"--frames 0", "--frames"},
        {"--time nan", "--time"},
        {"--time -1", "--time"},
        {"--fps 24", "--duration"},
        {"--fov 180", "--fov"},
        {"--eye 1,2,3", "--target"},
        {"--eye 1,2 --target 0,0,0", "--eye: '1,2'"},
        {"--eye 1,2,inf --target 0,0,0", "--eye"},
        {"--eye 1,2,3 --target 1,2,3", "same point"},
        {"--eye 1,2,3 --target 0,0,0 --camera front", "--camera"},
        {"-o out.bmp", ".png or .exr or .pfm"},
        {"-o absent/out.png", "absent/out.png"},
        {"--stats absent/stats.json", "absent/stats.json"},
        {"-o ''", "name is empty"},
        {"--colour", "error: The following argument was not expected: --colour; see gloam render --help"},
    };
    for (const auto& [arguments, message] : cases) {
        EXPECT_THAT(gloam("render absent.glb -o out.png " + arguments), fails(2, message)) << arguments;
    }
    EXPECT_THAT(new_files(), IsEmpty());
}

TEST_F(Usage, APipeWithNoReaderIsAFailureAndNotASignal) {
    // Holding the pipe open for reading lets it be opened for writing; then the reader goes away.
    EXPECT_THAT(shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; gloam settings >&4"), fails(1, "cannot write"));
}

} // namespace
} // namespace gloam::test
