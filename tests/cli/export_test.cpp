#include "cli/program.h"

#include <gloam/image.h>

namespace gloam::test {
namespace {

namespace fs = std::filesystem;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

class Export : public Program {
public:
    Export() {
        fs::create_directory(folder / "quest");
        fs::rename(folder / "model.gltf", folder / "quest/model.gltf");
        fs::rename(folder / "model.bin", folder / "quest/model.bin");
        folder.write("quest/main.gloam", R"({"format": "gloam level", "version": 1, "settings": {"gi.mode": "off"},
            "entities": [{"id": 1, "script": "main.lua", "collider": {}}]})");
        folder.write("quest/main.lua", R"(input.bind("use", "e")
            function update(self)
              if input.pressed("use") then print(require "words", scene.spawn("prize.gloam").name) end
            end)");
        folder.write("quest/words.lua", "return 'You win the'");
        folder.write("quest/prize.gloam", R"({"format": "gloam level", "version": 1,
            "entities": [{"id": 1, "name": "prize", "model": "model.gltf"}]})");
        folder.write("quest/notes.txt", "not for players");
        folder.write("win.txt", "gloam-recording 1\nrate 60\n5 use 1\nend 10\n");
    }

    /// Exports the project's folder, deletes that, and moves the export to `far away`, with a player called `game`.
    void ship(const std::string& project, const std::string& options = "--no-cpu-driver") const {
        ASSERT_THAT(gloam("export " + project + " -o out --name game " + options), succeeds());
        fs::remove_all(folder / project);
        fs::rename(folder / "out", folder / "far away");
    }
    /// Runs that player with no window and an empty environment, but for the variables given.
    [[nodiscard]] Outcome play(const std::string& arguments, const std::string& variables = "") const {
        return shell("env -i " + variables + " 'far away/game' --headless --strict " + arguments);
    }

    testing::Matcher<Outcome> wins = FieldsAre(0, "", "gloam: main.lua:3: You win the prize\n");
};

TEST_F(Export, PlaysAndDrawsAsTheProjectDidAfterThatIsGone) {
    const std::string picture = "--replay win.txt --device cpu --size 32x24 --set shadows.resolution=128 -o ";
    ASSERT_THAT(gloam("play quest --headless " + picture + "before.png"), wins);
    ship("quest", "");
    EXPECT_THAT(play("--replay win.txt"), wins);

    // These only list what is loaded, spare the driver its compiling, and serve a build with sanitizers.
    const Outcome drawn =
        play(picture + "after.png", "LD_DEBUG=files $(env | grep -E '^(MESA_SHADER_CACHE|LSAN_|VK_LOADER_DISABLE)')");
    ASSERT_THAT(drawn, succeeds());
    EXPECT_EQ(load_image(folder / "after.png").pixels, load_image(folder / "before.png").pixels);
    for (const std::string library : {"libvulkan_lvp.so", "libgloam_jolt.so", "libJolt.so", "libstdc++.so.6",
                                      "libopenal.so.1", "libsndfile.so.1"}) {
        EXPECT_THAT(drawn.err, HasSubstr("far away/lib/" + library));
        EXPECT_THAT(folder.read("far away/contents.txt"), HasSubstr("lib/" + library));
    }
    EXPECT_THAT(folder.read("far away/licenses/index.json"), HasSubstr("libvulkan_lvp.so"));
    for (const std::string package : {"openal-soft", "libsndfile"}) {
        EXPECT_THAT(folder.read("far away/licenses/" + package + "/COPYING"), HasSubstr("GENERAL PUBLIC LICENSE"));
    }
    EXPECT_EQ(folder.read("far away/licenses/gloam/LICENSE"), source_file("LICENSE"));
}

TEST_F(Export, TheSampleGameIsWonFromItsTitleScreenAfterTheProjectIsGone) {
    fs::copy(source_path("sample"), folder / "sample", fs::copy_options::recursive);
    fs::rename(folder / "sample/game/win.txt", folder / "win.txt");
#ifdef __SANITIZE_ADDRESS__
    ship("sample", "--no-cpu-driver --encrypt"); // it warns that the sanitizer's library comes with no licence
#else
    ship("sample", "--no-cpu-driver --encrypt --strict");
#endif
    EXPECT_THAT(play("--replay win.txt"), FieldsAre(0, "", testing::EndsWith(": You win\n")));
}

TEST_F(Export, ANewProjectPlaysAtOnceAndIsNeverReplaced) {
    ASSERT_THAT(gloam("new 'my game/first'"), succeeds());
    EXPECT_THAT(gloam("play 'my game/first' --headless --strict"), FieldsAre(0, "", ""));
    for (const std::string prefab : {"player", "weapon", "enemy", "door", "pickup", "barrel", "goal"}) {
        EXPECT_THAT(folder.read("my game/first/main.gloam"), HasSubstr("library/" + prefab + ".gloam"));
    }
    folder.write("my game/first/main.gloam", "mine");
    EXPECT_THAT(gloam("new 'my game/first'"), fails(2, "it exists already"));
    EXPECT_EQ(folder.read("my game/first/main.gloam"), "mine");
}

TEST_F(Export, TheSameProjectGivesTheSamePackWhereverItIsAndReplacesAnEarlierExport) {
    EXPECT_THAT(gloam("export quest -o out --no-cpu-driver --list"),
                FieldsAre(0, "main.gloam\nmain.lua\nmodel.bin\nmodel.gltf\nprize.gloam\nwords.lua\n", testing::_));
    const std::string first = folder.read("out/quest.pack");
    ASSERT_THAT(shell("cp -r quest other && cd other && gloam export . -o ../out/ --no-cpu-driver"), succeeds());
    EXPECT_EQ(folder.read("out/other.pack"), first);
    EXPECT_FALSE(fs::exists(folder / "out/quest.pack"));
    EXPECT_FALSE(fs::exists(folder / "out/lib/libvulkan_lvp.so"));
    EXPECT_THAT(gloam("play out/other.pack --headless --replay win.txt"), wins);

    // Failures leave it as it is.
    folder.write("quest/words.lua", "return 'x/' .. 1");
    fs::create_directory(folder / "quest/x");
    folder.write("quest/x/1", "");
    EXPECT_THAT(gloam("export quest -o out --no-cpu-driver --strict"), FieldsAre(2, "", HasSubstr("--strict")));
    fs::remove(folder / "quest/prize.gloam");
    EXPECT_THAT(gloam("export quest -o out --include x"), fails(2, R"("prize.gloam", which main.lua:3 refers to)"));
    folder.write("out/lib/mine.txt", "");
    EXPECT_THAT(gloam("export other -o out"), fails(2, R"(it holds "lib/mine.txt")"));
    EXPECT_EQ(folder.read("out/other.pack"), first);
    EXPECT_THAT(new_files(), testing::ElementsAre("other", "out", "quest", "win.txt"));
}

TEST_F(Export, WorksFromACopyOfGloamThatCarriesItsOwnLibraries) {
    // Without its last byte, a player is the gloam program again.
    ASSERT_THAT(shell("gloam export quest -o package --no-cpu-driver && truncate -s -1 package/quest && "
                      "env -i package/quest export quest -o 'far away' --name game"),
                FieldsAre(0, testing::_, HasSubstr("has no libvulkan_lvp.so")));
    EXPECT_THAT(shell("diff -r package/licenses 'far away/licenses' && rm -r package quest"), succeeds());
    EXPECT_THAT(play("--replay win.txt"), wins);
}

TEST_F(Export, RefusesBadInputAndWritesNothing) {
    EXPECT_THAT(gloam("export quest -o quest"), fails(2, "neither empty nor an earlier export"));
    EXPECT_THAT(gloam("export quest -o win.txt"), fails(2, "it is no folder"));
    EXPECT_THAT(gloam("export quest -o win.txt/out"), fails(2, "cannot export"));
    EXPECT_THAT(gloam("export . -o out"), fails(2, "it has no main.gloam"));
    EXPECT_THAT(gloam("export quest -o out --name ../up"), fails(2, "cannot be called"));
    EXPECT_THAT(shell("ulimit -f 1000; gloam export quest -o out"), fails(1, "cannot write"));
    EXPECT_THAT(new_files(), testing::ElementsAre("quest", "win.txt"));
}

TEST_F(Export, AnEncryptedPackNeedsItsPlayerAndMustBeWhole) {
    ship("quest", "--no-cpu-driver --encrypt");
    const std::string pack = folder.read("far away/game.pack");
    EXPECT_THAT(pack, Not(HasSubstr("You win")));
    EXPECT_THAT(play("--replay win.txt"), wins);
    EXPECT_THAT(play("main.gloam"), fails(2, "see game --help"));
    EXPECT_THAT(gloam("play 'far away/game.pack' --headless"), fails(2, "encrypted"));

    folder.write("far away/game.pack", std::string(pack).replace(60, 4, "oops"));
    EXPECT_THAT(play(""), fails(2, "game.pack: the pack is damaged"));
    folder.write("far away/game.pack", pack.substr(0, 100));
    EXPECT_THAT(play(""), fails(2, "cut short"));
    fs::remove(folder / "far away/game.pack");
    EXPECT_THAT(play(""), fails(2, "the pack is missing"));
}

} // namespace
} // namespace gloam::test
