// A name in a pack is only ever a key in a table: none reaches the disk.

#include "io/pack/layout.h"

#include "core/files.h"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <utility>

namespace gloam::io {
namespace pack {
namespace {

namespace fs = std::filesystem;

/// Zstandard's best: four bytes for a run of 128 KiB.
constexpr std::uint64_t max_compression = 32'768;

void expect(bool is_right, std::string_view fault) {
    if (!is_right) {
        throw Error(fmt::format("the pack is damaged: {}", fault));
    }
}

/// It goes only down from the project's folder, and in the one way to spell that.
bool is_plain(const std::string& name) {
    const std::string steps = '/' + name + '/';
    const auto holds = [&steps](std::string_view part) { return steps.find(part) != std::string::npos; };
    return !holds("//") && !holds("/./") && !holds("/../") && !holds({"\0", 1});
}

class Pack : public Project {
public:
    Pack(const fs::path& path, const std::optional<PackKey>& key)
        : Project(path), stream_(path, std::ios::binary), key_(key) {
        read_index(read_header());
    }

    [[nodiscard]] bool is_plain_folder() const override { return false; }

    std::optional<fs::path> locate(const fs::path& path) override {
        std::string name = name_of(path);
        if (const auto link = links_.find(name); link != links_.end()) {
            name = link->second;
        }
        if (name.empty()) {
            return folder();
        }
        return is_plain(name) ? std::optional(folder() / path_from_utf8(name)) : std::nullopt;
    }

    FileStatus status(const fs::path& path) override {
        const std::string name = name_of(path);
        if (const auto file = files_.find(name); file != files_.end()) {
            return {.exists = true, .is_file = true, .size = file->second.record.size};
        }
        const auto below = files_.lower_bound(name + '/');
        const bool is_folder = name.empty() || (below != files_.end() && below->first.starts_with(name + '/'));
        return {.exists = is_folder, .is_folder = is_folder};
    }

    std::vector<fs::path> names_in(const fs::path& path) override {
        const std::string start = path == folder() ? "" : name_of(path) + '/';
        std::set<fs::path> names;
        const auto add = [&](const auto& table) {
            for (auto at = table.lower_bound(start); at != table.end() && at->first.starts_with(start); ++at) {
                if (is_plain(at->first)) {
                    names.insert(*path_from_utf8(at->first.substr(start.size())).begin());
                }
            }
        };
        add(files_);
        add(links_);
        return {names.begin(), names.end()};
    }

    Bytes read(const fs::path& path) override {
        const auto file = files_.find(name_of(path));
        if (file == files_.end()) {
            throw Error(located(display(path), "cannot read: the pack has no such file"));
        }
        return at_place(display(folder()), [&] { return unpack(file->first, file->second); });
    }

    Bytes derived(const std::string& key, const std::function<Bytes()>& /*make*/) override {
        const auto found = derived_.find(key);
        if (found == derived_.end()) {
            throw Error("the pack does not hold it compiled for this build of Gloam; export the game again");
        }
        return unpack(key, found->second);
    }

private:
    struct Entry {
        Record record;
        std::uint64_t number;
        std::uint64_t offset;
    };

    Bytes bytes_at(std::uint64_t offset, std::uint64_t size) {
        Bytes bytes(size);
        const std::scoped_lock lock(mutex_);
        stream_.clear();
        if (!stream_.seekg(static_cast<std::streamoff>(offset))
                 .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
            throw Error("the pack cannot be read");
        }
        return bytes;
    }

    Header read_header() {
        const std::uint64_t size = fs::file_size(folder());
        const Bytes start = bytes_at(0, std::min<std::uint64_t>(size, sizeof(Header)));
        if (!std::string_view(magic.data(), magic.size()).starts_with(as_text(start).substr(0, magic.size()))) {
            throw Error("this is no pack of a game, or its start is damaged");
        }
        expect(start.size() == sizeof(Header), "it is cut short");
        const auto header = load<Header>(start.data());
        if (header.format_version > version) {
            throw Error(fmt::format("the pack has version {}, and this Gloam reads up to version {}",
                                    header.format_version, version));
        }
        expect(header.format_version > 0 && header.is_encrypted <= 1 && header.index_offset >= sizeof(Header) &&
                   header.index_size <= max_index_bytes,
               "its header is wrong");
        expect(header.index_offset <= size && header.index_size <= size - header.index_offset, "it is cut short");
        expect(header.index_offset + header.index_size == size, "it is longer than it should be");
        if ((header.is_encrypted != 0) != key_.has_value()) {
            throw Error(key_ ? "the pack is not the encrypted one that this player was exported with"
                             : "the pack is encrypted; only the player that it was exported with can open it");
        }
        return header;
    }

    void read_index(const Header& header) {
        Bytes index = bytes_at(header.index_offset, header.index_size);
        expect(unseal(index, header.index_tag, {0, header.covered()}, key_),
               key_ ? "its index has been changed, or it belongs to another player" : "its index has been changed");
        Entry entry{.record = {}, .number = 0, .offset = sizeof(Header)};
        for (ByteView rest = index; !rest.empty(); entry.offset += entry.record.stored_size) {
            expect(rest.size() >= sizeof(Record), "its index ends early");
            const Record& record = entry.record = load<Record>(rest.data());
            rest = rest.subspan(sizeof(Record));
            expect(record.name_size <= std::min(rest.size(), max_name_bytes), "a name is too long");
            const std::string name(as_text(rest.first(record.name_size)));
            rest = rest.subspan(record.name_size);
            const std::uint64_t most = record.kind == Kind::link ? max_name_bytes : max_input_bytes;
            expect(record.size <= most &&
                       record.stored_size <= std::min(record.size, header.index_offset - entry.offset) &&
                       record.size <= record.stored_size * max_compression,
                   "the size of " + excerpt(name) + " is wrong");
            ++entry.number;
            expect(add(name, entry), "it cannot have the entry " + excerpt(name));
        }
        expect(entry.offset == header.index_offset, "its index leaves bytes out");
    }

    /// Every block is checked now, as a reader might later carry on without one that is damaged.
    bool add(const std::string& name, const Entry& entry) {
        if (entry.record.kind == Kind::link) {
            const std::string target(as_text(unpack(name, entry)));
            return (target.empty() || is_plain(target)) && links_.emplace(name, target).second;
        }
        block_of(name, entry);
        return entry.record.kind <= Kind::derived && is_plain(name) &&
               (entry.record.kind == Kind::file ? files_ : derived_).emplace(name, entry).second;
    }

    Bytes block_of(const std::string& name, const Entry& entry) {
        Bytes block = bytes_at(entry.offset, entry.record.stored_size);
        expect(unseal(block, entry.record.tag, {entry.number}, key_), excerpt(name) + " has been changed");
        return block;
    }

    Bytes unpack(const std::string& name, const Entry& entry) {
        Bytes block = block_of(name, entry);
        if (block.size() == entry.record.size) {
            return block;
        }
        const std::string fault = excerpt(name) + " cannot be unpacked";
        expect(ZSTD_getFrameContentSize(block.data(), block.size()) == entry.record.size, fault);
        Bytes bytes(entry.record.size);
        expect(ZSTD_decompress(bytes.data(), bytes.size(), block.data(), block.size()) == bytes.size(), fault);
        return bytes;
    }

    std::mutex mutex_;
    std::ifstream stream_;
    std::optional<PackKey> key_;
    std::map<std::string, Entry> files_;
    std::map<std::string, Entry> derived_;
    std::map<std::string, std::string> links_;
};

} // namespace
} // namespace pack

std::shared_ptr<Project> read_pack(const std::filesystem::path& path, const std::optional<PackKey>& key) {
    return at_place(display(path), [&] {
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
            throw Error("the pack is missing");
        }
        return std::make_shared<pack::Pack>(std::filesystem::canonical(path), key);
    });
}

} // namespace gloam::io
