#include "core/files.h"
#include "support/scratch_folder.h"

#include <gloam/error.h>

#include <gmock/gmock.h>

#include <cstdlib>
#include <iterator>

namespace gloam {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

class Files : public testing::Test {
public:
    [[nodiscard]] std::ptrdiff_t entry_count() const {
        return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
    }

    test::ScratchFolder folder;
};

TEST_F(Files, ReadsBackEveryByteUnderAnyName) {
    const std::vector bytes{std::byte{0}, std::byte{'\r'}, std::byte{'\n'}, std::byte{0x1A}, std::byte{0xFF}};
    write_file(folder / u8"größe 光.bin", bytes);
    EXPECT_EQ(read_file(folder / u8"größe 光.bin"), bytes);
    EXPECT_EQ(display(u8"größe 光.bin"), "größe 光.bin");
}

TEST_F(Files, AnEmptyFileIsReadAsEmpty) {
    write_file(folder / "empty", {});
    EXPECT_TRUE(read_file(folder / "empty").empty());
}

TEST_F(Files, ReplacingLeavesNothingElseBehind) {
    write_file(folder / "file", bytes_of("the first, longer text"));
    write_file(folder / "file", bytes_of("second"));
    EXPECT_EQ(folder.read("file"), "second");
    EXPECT_EQ(entry_count(), 1);
}

TEST_F(Files, WritesThroughALink) {
    folder.write("file", "old");
    fs::create_symlink("file", folder / "link");
    write_file(folder / "link", bytes_of("new"));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("file"), "new");
}

TEST_F(Files, ErrorsNameTheFileAndTheCause) {
    EXPECT_THAT([&] { read_file(folder / "absent.glb"); },
                ThrowsMessage<Error>(AllOf(HasSubstr("absent.glb"), HasSubstr("No such file"))));
    EXPECT_THAT([&] { write_file(folder / "absent/out.png", {}); },
                ThrowsMessage<Error>(AllOf(HasSubstr("absent/out.png"), HasSubstr("No such file"))));
    EXPECT_EQ(entry_count(), 0);
}

TEST_F(Files, AFolderIsNeitherReadNorReplaced) {
    EXPECT_THAT([&] { read_file(folder.path()); }, ThrowsMessage<Error>(HasSubstr("it is a folder")));
    EXPECT_THAT([&] { write_file(folder.path(), {}); }, ThrowsMessage<Error>(HasSubstr("it is a folder")));
}

#ifndef _WIN32
TEST(CacheFolder, FollowsTheXdgSpecification) {
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_CACHE_HOME", "/fast/cache", 1);
    EXPECT_EQ(user_cache_folder(), "/fast/cache/gloam");
    setenv("XDG_CACHE_HOME", "relative", 1);
    EXPECT_EQ(user_cache_folder(), "/home/ada/.cache/gloam");
    unsetenv("XDG_CACHE_HOME");
    EXPECT_EQ(user_cache_folder(), "/home/ada/.cache/gloam");
    unsetenv("HOME");
    EXPECT_EQ(user_cache_folder(), "");
}
#endif

} // namespace
} // namespace gloam
