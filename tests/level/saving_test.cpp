#include "level/grids.h"
#include "level/project.h"
#include "level/storage.h"

#include <gloam/terrain.h>

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>

namespace gloam::test {
namespace {

namespace fs = std::filesystem;
using level::OpenLevel;
using testing::HasSubstr;

class Saving : public Project {
public:
    void write_hills() const {
        write(R"({"id": 1, "name": "0", "terrain": {"heights": "hills"}})",
              R"("grids": {"hills": {"columns": 17, "rows": 17}},)");
    }

    static HeightField hills_of(OpenLevel& open) { return open.stage().entity(1).get<Terrain>()->height_field; }

    /// Puts the number in both the level and its grid.
    static void mark(OpenLevel& open, int number) {
        const GridRect corner{.size = {1, 1}};
        open.set(1, Pointer("/name"), std::to_string(number));
        open.keep(hills_of(open), corner);
        hills_of(open).set_heights(corner, std::array{static_cast<float>(number)});
        open.commit("Mark");
    }

    [[nodiscard]] int mark_in(const fs::path& file) const {
        const Scene scene = engine.load_scene(file);
        const Entity ground = scene.entities().at(0);
        EXPECT_EQ(ground.get<Terrain>()->height_field.data().heights[0], std::stoi(ground.name()));
        return std::stoi(ground.name());
    }
};

TEST_F(Saving, ChangesNoByteOfAnUneditedLevelAndLosesNothingOfAnEditedOne) {
    const std::string typed =
        "\xEF\xBB\xBF" +
        level_text("\r\n{\"model\":\"gone.glb\",  \"later\": {\"é\": [1.50, 1e-7, [true]]}}\r\n", R"("note": "mine",)");
    folder.write("main.gloam", typed);
    OpenLevel open(engine, path);
    open.save();
    EXPECT_EQ(folder.read("main.gloam"), typed);

    open.set(1, Pointer("/position"), Json{0.1, -0.0, 3.0});
    open.save();
    const std::string saved = folder.read("main.gloam");
    EXPECT_EQ(saved, R"({
  "format": "gloam level",
  "version": 1,
  "note": "mine",
  "entities": [
    {
      "id": 1,
      "position": [0.1, 0, 3],
      "later": {
        "é": [
          1.5,
          1e-07,
          [true]
        ]
      },
      "model": "gone.glb"
    }
  ]
}
)");
    EXPECT_EQ(level::Document(saved).text(), saved);

    open.undo();
    EXPECT_TRUE(open.is_modified());
    open.save();
    EXPECT_EQ(folder.read("main.gloam"), typed);
}

TEST_F(Saving, KeepsTheNewestBackupsWithTheirGridsAndNoOthers) {
    write_hills();
    OpenLevel open(engine, path);
    for (int number = 1; number <= 8; ++number) {
        mark(open, number);
        open.save();
    }
    std::vector<int> marks;
    for (const fs::path& backup : level::backups_of(path)) {
        marks.push_back(mark_in(backup));
    }
    EXPECT_THAT(marks, testing::ElementsAre(3, 4, 5, 6, 7));
    EXPECT_EQ(mark_in(path), 8);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "main.grids"), {}), 6);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Saving, ADamagedFileNeverReplacesAGoodOne) {
    write_hills();
    OpenLevel open(engine, path);
    mark(open, 1);
    open.save();
    for (const char* damaged : {"", R"({"format": "gloam level", "vers)"}) {
        EXPECT_THROW(level::save_level(path, damaged), Error);
        EXPECT_EQ(mark_in(path), 1);
        folder.write("main.gloam", damaged);
        EXPECT_THROW(OpenLevel(engine, path), Error);
        open.save();
        ASSERT_EQ(level::backups_of(path).size(), 1);
        EXPECT_EQ(mark_in(level::backups_of(path)[0]), 0);
    }
}

TEST_F(Saving, EachDamagedFileIsKept) {
    OpenLevel open(engine, path);
    for (const char* damaged : {"{ first", "{ second"}) {
        folder.write("main.gloam", damaged);
        open.save();
    }
    EXPECT_EQ(folder.read("main.gloam.~damaged~"), "{ first");
    EXPECT_EQ(folder.read("main.gloam.~damaged-2~"), "{ second");
}

TEST_F(Saving, AMissingGridKeepsItsReferenceAndADamagedOneIsWrittenAgain) {
    write_hills();
    OpenLevel first(engine, path);
    mark(first, 1);
    first.save();
    const fs::path grid = fs::directory_iterator(folder / "main.grids")->path();
    fs::remove(grid);
    OpenLevel second(engine, path);
    second.add(Json::object());
    second.save();
    EXPECT_THAT(folder.read("main.gloam"), HasSubstr(grid.filename().string()));

    folder.write("main.grids" / grid.filename(), "");
    first.save();
    EXPECT_EQ(mark_in(path), 1);
}

TEST_F(Saving, StrokesSurviveAChangeToARecipeThatNoLongerCounts) {
    write_hills();
    for (const int number : {1, 2}) {
        OpenLevel open(engine, path);
        mark(open, number);
        if (number == 2) {
            open.set_in_header(Pointer("/grids/hills/fill"), 7);
        }
        open.save();
        EXPECT_EQ(mark_in(path), number);
    }
}

TEST_F(Saving, AnAutosaveIsOfferedUntilTheLevelIsSaved) {
    write_hills();
    {
        OpenLevel open(engine, path);
        mark(open, 4);
        open.autosave();
    }
    EXPECT_EQ(mark_in(path), 0);
    const std::optional<std::string> text = level::find_recovery(path);
    ASSERT_TRUE(text);
    OpenLevel recovered(engine, path, text);
    EXPECT_TRUE(recovered.is_modified());
    recovered.save();
    EXPECT_EQ(mark_in(path), 4);
    EXPECT_FALSE(level::find_recovery(path));
}

TEST_F(Saving, AFullDiskIsReportedAndLosesNothing) {
    write_hills();
    OpenLevel open(engine, path);
    mark(open, 1);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    for (const rlim_t bytes : {10, 100, 250}) {
        const rlimit small{bytes, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        std::string message;
        try {
            open.save();
        } catch (const SystemError& error) {
            message = error.what();
        }
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_THAT(message, HasSubstr("cannot write"));
        EXPECT_EQ(mark_in(path), 0);
        EXPECT_TRUE(open.is_modified());
    }
    std::signal(SIGXFSZ, handler);
    open.save();
    EXPECT_EQ(mark_in(path), 1);
    EXPECT_EQ(level::backups_of(path).size(), 1) << "trying again makes no more";
}

/// Saves in a child process, and kills that as it enters or leaves its nth system call. Returns how many it reached.
int save_and_kill(OpenLevel& open, int nth) {
    const pid_t child = fork();
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0 && std::raise(SIGSTOP) == 0) {
            open.save();
        }
        _exit(0);
    }
    int status = 0;
    int reached = 0;
    for (waitpid(child, &status, 0); WIFSTOPPED(status) && reached < nth; ++reached) {
        ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
        waitpid(child, &status, 0);
    }
    if (WIFSTOPPED(status)) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
    }
    return reached;
}

TEST_F(Saving, AKillAtAnyPointLeavesAWholeLevel) {
    write_hills();
    OpenLevel open(engine, path);
    int calls = save_and_kill(open, 1'000'000);
    if (calls == 0) {
        GTEST_SKIP() << "this system lets no process trace its child";
    }
    std::mt19937 random(9);
    std::set<bool> outcomes;
    for (int number = 1, before = 0; number <= 210; ++number) {
        mark(open, number);
        // The first saves run to their ends, to fill the backups and to learn how long a save is.
        if (number <= 10) {
            calls = save_and_kill(open, 1'000'000);
        } else {
            save_and_kill(open, static_cast<int>(random() % calls));
        }
        const int found = mark_in(path);
        ASSERT_THAT(found, testing::AnyOf(before, number));
        outcomes.insert(std::exchange(before, found) == found && number > 10);
    }
    EXPECT_EQ(outcomes.size(), 2);
    EXPECT_GT(mark_in(path), 10);
    for (const fs::path& backup : level::backups_of(path)) {
        EXPECT_LT(mark_in(backup), 210);
    }
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(GridFile, GivesBackEveryBitAndRefusesDamage) {
    PaintMap paint({.size = {9, 5}, .extent = {8, 2}, .channels = 3});
    paint.paint({.center = {4, 1}}, 1, 2);
    for (const level::Grid& grid : {level::Grid(make_height_field({20, 9}, 0.5F)), level::Grid(paint)}) {
        const std::vector<std::byte> bytes = level::encode_grid(grid);
        EXPECT_EQ(level::digest_of(level::decode_grid(bytes)), level::digest_of(grid));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_THROW(level::decode_grid(std::span(bytes).first(size)), Error);
        }
        std::vector<std::byte> damaged = bytes;
        damaged[bytes.size() - 9] ^= std::byte{1};
        EXPECT_THROW(level::decode_grid(damaged), Error);
    }
}

} // namespace
} // namespace gloam::test
