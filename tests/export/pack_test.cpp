#include "core/archive.h"
#include "core/digest.h"
#include "io/pack/layout.h"
#include "scene/property.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

namespace gloam::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Pack : public testing::TestWithParam<bool> {
public:
    Pack() {
        fs::create_directory(folder / "deep");
        folder.write("deep/long.txt", long_text);
        folder.write("empty", "");
        folder.write("short", "a secret");
        io::write_pack(path, contents, folder.path(), key);
        whole = folder.read("game.pack");
    }

    /// Empty if it opens.
    [[nodiscard]] std::string refusal(const std::string& bytes) const {
        folder.write("game.pack", bytes);
        try {
            io::read_pack(path, key);
            return "";
        } catch (const SystemError&) {
            throw;
        } catch (const Error& error) {
            return error.what();
        }
    }

    /// A pack of one entry, whose tags are right whatever it says.
    [[nodiscard]] std::string forged(io::pack::Record record, const std::string& name, const std::string& data) const {
        io::Bytes block(bytes_in(data).begin(), bytes_in(data).end());
        record.tag = io::pack::seal(block, {1}, key);
        record.name_size += static_cast<std::uint32_t>(name.size());
        std::string index = std::string(io::as_text(serialize(record))) + name;
        io::pack::Header header{.is_encrypted = key ? 1U : 0U,
                                .index_offset = sizeof(io::pack::Header) + block.size(),
                                .index_size = index.size()};
        header.index_tag = io::pack::seal(std::as_writable_bytes(std::span(index)), {0, header.covered()}, key);
        return std::string(io::as_text(serialize(header))).append(io::as_text(block)) + index;
    }

    ScratchFolder folder;
    fs::path path = fs::canonical(folder.path()) / "game.pack";
    std::string long_text = std::string(5000, 'x');
    io::PackContents contents{.files = {"deep/long.txt", "empty", "short"},
                              .links = {{"alias", "deep"}},
                              .derived = {{"key", io::Bytes(3, std::byte{7})}}};
    std::optional<io::PackKey> key = GetParam() ? std::optional(io::random_pack_key()) : std::nullopt;
    std::string whole;
};

TEST_P(Pack, ServesItsFilesAndNothingElse) {
    EXPECT_LT(whole.size(), 500);
    EXPECT_EQ(whole.find("secret") == std::string::npos, GetParam());
    EXPECT_EQ(whole.find("long.txt") == std::string::npos, GetParam());

    auto owner = std::make_shared<int>();
    io::open_project(io::read_pack(path, key), owner);
    EXPECT_EQ(io::as_text(io::read_input(path / "deep/../short")), "a secret");
    EXPECT_EQ(io::as_text(io::read_input(io::follow(path, "alias") / "long.txt")), long_text);
    EXPECT_EQ(io::read_input(path / "empty").size(), 0);
    EXPECT_EQ(io::status_of(path / "deep/long.txt").size, long_text.size());
    EXPECT_TRUE(io::status_of(path / "deep/").is_folder);
    EXPECT_FALSE(io::status_of(path / "dee").exists);
    EXPECT_THAT(io::names_in(path), ElementsAre("alias", "deep", "empty", "short"));
    EXPECT_EQ(io::project_of(path)->derived("key", {}), contents.derived["key"]);
    EXPECT_THROW(io::project_of(path)->derived("other", {}), Error);

    // These are on the disk, beside it.
    EXPECT_THAT([&] { io::read_input(path / "../short"); }, ThrowsMessage<Error>(HasSubstr("outside")));
    EXPECT_FALSE(io::try_follow(path / "deep", path.parent_path() / "short"));

    owner.reset();
    EXPECT_FALSE(io::status_of(path / "short").exists);
}

TEST_P(Pack, IsRefusedIfCutShortOrChangedAnywhere) {
    ASSERT_EQ(refusal(whole), "");
    for (std::size_t index = 0; index < whole.size(); ++index) {
        ASSERT_THAT(refusal(whole.substr(0, index)), HasSubstr("game.pack: the pack is damaged: it is cut short"));
        std::string changed = whole;
        changed[index] = static_cast<char>(changed[index] ^ 1);
        ASSERT_THAT(refusal(changed), HasSubstr("game.pack: ")) << index;
    }
    check_property(
        [this](const std::string& inserted) {
            const std::size_t start = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, whole.size() + 1));
            const std::string changed =
                std::string(whole).replace(start, *rc::gen::inRange<std::size_t>(0, 64), inserted);
            RC_ASSERT(refusal(changed).empty() == (changed == whole));
        },
        300);
}

TEST_P(Pack, IsRefusedIfNewerOrForAnotherKey) {
    EXPECT_THAT(refusal(std::string(whole).replace(12, 1, "\2")), HasSubstr("has version 2"));
    key = io::random_pack_key();
    EXPECT_THAT(refusal(whole), HasSubstr("player"));
    key.reset();
    EXPECT_EQ(refusal(whole).find("is encrypted") != std::string::npos, GetParam());
}

TEST_P(Pack, IsCheckedAgainAsItIsRead) {
    const auto pack = io::read_pack(path, key);
    folder.write("game.pack", std::string(whole.size(), '?'));
    EXPECT_THAT([&] { pack->read(path / "short"); }, ThrowsMessage<Error>(HasSubstr("damaged")));
}

TEST_P(Pack, TrustsNoNameOrSizeThoughItsTagsAreRight) {
    using io::pack::Kind;
    ASSERT_EQ(refusal(forged({2, 2}, "a/b", "hi")), "");
    for (const std::string& name :
         std::vector<std::string>{"../a", "/a", "a/../../b", "a//b", "./a", "a/", "", {"a\0", 2}}) {
        EXPECT_THAT(refusal(forged({2, 2}, name, "hi")), HasSubstr("cannot have the entry")) << name;
    }
    EXPECT_THAT(refusal(forged({4, 4, {}, Kind::link}, "a", "../b")), HasSubstr("cannot have the entry"));
    EXPECT_THAT(refusal(forged({2, 2, {}, Kind{9}}, "a", "hi")), HasSubstr("cannot have the entry"));
    EXPECT_THAT(refusal(forged({2, 2, {}, Kind::file, 1}, "a", "hi")), HasSubstr("name is too long"));
    EXPECT_THAT(refusal(forged({3, 3}, "a", "hi")), HasSubstr("size"));
    EXPECT_THAT(refusal(forged({2, 1}, "a", "hi")), HasSubstr("size"));
    EXPECT_THAT(refusal(forged({2, 1U << 30U}, "a", "hi")), HasSubstr("size"));
    ASSERT_EQ(refusal(forged({2, 100}, "a", "hi")), "");
    EXPECT_THAT([&] { io::read_pack(path, key)->read(path / "a"); },
                ThrowsMessage<Error>(HasSubstr("cannot be unpacked")));
}

INSTANTIATE_TEST_SUITE_P(PlainAndEncrypted, Pack, testing::Bool());

} // namespace
} // namespace gloam::test
