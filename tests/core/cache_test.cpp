#include "core/cache.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

#include <chrono>

namespace gloam {
namespace {

namespace fs = std::filesystem;

TEST(Digest, TellsWhereOnePartEnds) {
    const auto digest = [](std::string_view first, std::string_view second) {
        return digest_of({bytes_in(first), bytes_in(second)});
    };
    EXPECT_EQ(digest("ab", "c"), digest("ab", "c"));
    EXPECT_NE(digest("ab", "c"), digest("a", "bc"));
    EXPECT_THAT(digest("", ""), testing::MatchesRegex("[0-9a-f]{32}"));
}

class Caches : public testing::Test {
public:
    /// Whether the data, 1,000 bytes of `letter`, had to be made.
    static bool makes(const Cache& cache, char letter) {
        bool made = false;
        const std::string text = cache.get(Cache::Kind::meshes, {bytes_in(std::array{letter})}, [&] {
            made = true;
            return std::string(1000, letter);
        });
        EXPECT_EQ(text, std::string(1000, letter));
        return made;
    }

    static fs::path file_of(const Cache& cache, char letter) {
        return cache.file_for(Cache::Kind::meshes, {bytes_in(std::array{letter})});
    }

    test::ScratchFolder folder;
};

TEST_F(Caches, MakeEachThingOnceIfTheyHaveAFolder) {
    EXPECT_TRUE(makes(Cache(folder.path()), 'a'));
    EXPECT_FALSE(makes(Cache(folder.path()), 'a'));
    EXPECT_TRUE(makes(Cache(folder.path()), 'b'));
    folder.write("file", "");
    for (const fs::path& useless : {fs::path(), folder / "file"}) {
        EXPECT_TRUE(makes(Cache(useless), 'a'));
        EXPECT_TRUE(makes(Cache(useless), 'a'));
    }
}

TEST_F(Caches, RebuildWhatIsDamaged) {
    const Cache cache(folder.path());
    makes(cache, 'a');
    const std::string whole = folder.read(file_of(cache, 'a'));
    for (const std::string& damaged : {std::string(), whole.substr(0, 5), whole.substr(0, 500), whole + "a",
                                       std::string(whole).replace(99, 1, "b")}) {
        folder.write(file_of(cache, 'a'), damaged);
        EXPECT_TRUE(makes(cache, 'a'));
        EXPECT_FALSE(makes(cache, 'a'));
    }
    cache.write(file_of(cache, 'a'), bytes_in("sound, but of another type"));
    EXPECT_TRUE(makes(cache, 'a'));
}

TEST_F(Caches, RemoveTheirOwnFilesThatWereUsedLongestAgo) {
    const Cache cache(folder.path(), 3500);
    auto time = fs::file_time_type::clock::now() - std::chrono::hours(24);
    fs::create_directory(folder / "meshes");
    folder.write("meshes/castle.glb", std::string(9000, 'x'));
    fs::last_write_time(folder / "meshes/castle.glb", time);
    for (const char letter : {'a', 'b', 'c'}) {
        makes(cache, letter);
        fs::last_write_time(file_of(cache, letter), time += std::chrono::hours(1));
    }
    EXPECT_FALSE(makes(cache, 'a'));
    EXPECT_TRUE(makes(cache, 'd'));
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        EXPECT_EQ(fs::exists(file_of(cache, letter)), letter != 'b') << letter;
    }
    EXPECT_TRUE(fs::exists(folder / "meshes/castle.glb"));
}

} // namespace
} // namespace gloam
