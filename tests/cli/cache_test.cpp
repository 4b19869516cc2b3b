#include "cli/program.h"

namespace gloam::test {
namespace {

namespace fs = std::filesystem;

class PipelineCache : public Program {
public:
    /// The picture's bytes, drawn with the caches under `cache/`.
    [[nodiscard]] std::string picture() const {
        const std::string command = "export XDG_CACHE_HOME=\"$PWD/cache\"; gloam render model.gltf -o out.png --strict";
        EXPECT_THAT(shell(command + small_and_validated), testing::FieldsAre(0, "", ""));
        return folder.read("out.png");
    }
};

TEST_F(PipelineCache, ACorruptOneIsRebuilt) {
    const std::string expected = picture();
    const std::vector<fs::path> files(fs::directory_iterator(folder / "cache/gloam/pipelines"), {});
    ASSERT_EQ(files.size(), 1U);
    const std::string sound = folder.read(files[0]);
    ASSERT_FALSE(sound.empty());

    std::string flipped = sound;
    flipped.back() = static_cast<char>(~flipped.back());
    for (const std::string& corrupt : {flipped, sound.substr(0, 5)}) {
        folder.write(files[0], corrupt);
        EXPECT_EQ(picture(), expected);
        EXPECT_EQ(folder.read(files[0]), sound);
    }
}

TEST_F(PipelineCache, AFolderThatCannotBeMadeDoesNotStopTheRun) {
    folder.write("cache", "a file");
    EXPECT_THAT(picture(), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(folder.read("cache"), "a file");
}

} // namespace
} // namespace gloam::test
