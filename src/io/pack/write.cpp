#include "io/pack/layout.h"

#include "core/archive.h"
#include "core/digest.h"
#include "core/files.h"

#include <fmt/format.h>
#include <zstd.h>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace gloam::io {
namespace pack {
namespace {

/// Left as it is unless that saves a twentieth, which spares images and sounds the time to unpack.
Bytes compressed(Bytes bytes) {
    constexpr int level = 6;
    Bytes frame(bytes.size() * 19 / 20);
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
    if (ZSTD_isError(size) != 0) {
        return bytes;
    }
    frame.resize(size);
    return frame;
}

class Writer {
public:
    Writer(const std::filesystem::path& path, const std::optional<PackKey>& key)
        : path_(path), stream_(path, std::ios::binary), key_(key) {
        write(serialize(header_));
    }

    void add(Kind kind, const std::string& name, Bytes bytes) {
        if (name.size() > max_name_bytes || index_.bytes.size() + sizeof(Record) + name.size() > max_index_bytes) {
            throw Error(fmt::format("{}: the pack has no room for this name", excerpt(name)));
        }
        Record record{.size = bytes.size(), .kind = kind, .name_size = static_cast<std::uint32_t>(name.size())};
        Bytes block = compressed(std::move(bytes));
        record.stored_size = block.size();
        record.tag = seal(block, {++count_}, key_);
        write(block);
        transfer(index_, record);
        index_.bytes.insert(index_.bytes.end(), bytes_in(name).data(), bytes_in(name).data() + name.size());
    }

    void finish() {
        header_.is_encrypted = key_ ? 1 : 0;
        header_.index_offset = static_cast<std::uint64_t>(stream_.tellp());
        header_.index_size = index_.bytes.size();
        header_.index_tag = seal(index_.bytes, {0, header_.covered()}, key_);
        write(index_.bytes);
        stream_.seekp(0);
        write(serialize(header_));
    }

private:
    void write(ByteView bytes) {
        if (!(stream_ << as_text(bytes)).flush()) {
            throw SystemError(
                fmt::format("{}: cannot write: {}", display(path_), std::generic_category().message(errno)));
        }
    }

    std::filesystem::path path_;
    std::ofstream stream_;
    std::optional<PackKey> key_;
    Header header_;
    Packer index_;
    std::uint64_t count_ = 0;
};

} // namespace
} // namespace pack

void write_pack(const std::filesystem::path& path, const PackContents& contents, const std::filesystem::path& folder,
                const std::optional<PackKey>& key) {
    pack::Writer writer(path, key);
    for (const std::string& name : contents.files) {
        writer.add(pack::Kind::file, name, read_input(folder / path_from_utf8(name)));
    }
    for (const auto& [name, target] : contents.links) {
        const ByteView text = bytes_in(target);
        writer.add(pack::Kind::link, name, {text.begin(), text.end()});
    }
    for (const auto& [name, bytes] : contents.derived) {
        writer.add(pack::Kind::derived, name, bytes);
    }
    writer.finish();
}

} // namespace gloam::io
