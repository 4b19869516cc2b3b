#include "cli/program.h"

#include <gloam/image.h>

namespace gloam::test {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

class Play : public Program {
public:
    Play() {
        folder.write("main.gloam", R"({"format": "gloam level", "version": 1, "settings": {"gi.mode": "off"},
                                       "entities": [{"id": 1, "model": "model.gltf", "script": "main.lua"}]})");
        folder.write("main.lua", R"(input.bind("use", "e")
            function update(self)
              if input.pressed("use") then print(scene.time, scene.settings.quality) end
              assert(not input.held("jump"), "it jumped")
              hud.show("all", "  ", {size = 500, background = 1, anchor = "center"})
            end)");
        folder.write("use.txt", "gloam-recording 1\nrate 60\n89 use 1\nend 100\n");
    }
};

TEST_F(Play, ReplaysAndRecordsWithNoDevice) {
    for (const std::string fps : {"60", "7"}) {
        EXPECT_THAT(gloam("play . --headless --device none --strict --set quality=low --replay use.txt --record "
                          "again.txt --fps " +
                          fps),
                    FieldsAre(0, "", "gloam: main.lua:3: 1.5 low\n"));
        EXPECT_EQ(folder.read("again.txt"), folder.read("use.txt"));
    }
    EXPECT_THAT(gloam("play main.gloam --headless --replay use.txt --frames 89"), FieldsAre(0, "", ""));
}

TEST_F(Play, AnErrorFailsOnlyAStrictRun) {
    folder.write("jump.txt", "gloam-recording 1\nrate 60\n5 jump 1\nend 10\n");
    EXPECT_THAT(gloam("play . --headless --replay jump.txt"),
                FieldsAre(0, "", HasSubstr("warning: main.lua:4: it jumped")));
    EXPECT_THAT(gloam("play . --headless --replay jump.txt --strict -o out.png"),
                FieldsAre(2, "", HasSubstr("main.lua:4: it jumped")));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

TEST_F(Play, DrawsTheHudOverTheLastFrame) {
    ASSERT_THAT(draw("play", ". --headless -o out.png"), succeeds());
    const Image picture = load_image(folder / "out.png");
    EXPECT_EQ(picture.at(16, 12), glm::u8vec4(0, 0, 0, 255));
    EXPECT_GT(picture.at(1, 1).b, 20);
}

TEST_F(Play, RefusesBadInput) {
    folder.write("slow.txt", "gloam-recording 1\nrate 30\nend 10\n");
    EXPECT_THAT(gloam("play . --headless --replay slow.txt"), fails(2, "slow.txt: it has 30 steps a second"));
    EXPECT_THAT(gloam("play . --headless --replay none.txt"), fails(2, "none.txt"));
    EXPECT_THAT(gloam("play none.gloam --headless"), fails(2, "none.gloam"));
    EXPECT_THAT(gloam("play model.gltf --headless"), fails(2, "this is no level"));
    EXPECT_THAT(gloam("play . -o out.png"), fails(2, "--headless"));
}

} // namespace
} // namespace gloam::test
