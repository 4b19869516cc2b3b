#pragma once

// A pack is a header, a block for each entry, and a last block that is the index.

#include "io/pack.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace gloam::io::pack {

inline constexpr std::array<char, 12> magic{"gloam pack\n"};
inline constexpr std::uint32_t version = 1;
inline constexpr std::size_t max_name_bytes = 4096;
inline constexpr std::uint64_t max_index_bytes = std::uint64_t{256} << 20U;

using Tag = std::array<unsigned char, 16>;

struct Header {
    std::array<char, 12> signature = magic;
    std::uint32_t format_version = version;
    std::uint64_t is_encrypted = 0;
    std::uint64_t index_offset = 0;
    std::uint64_t index_size = 0;
    Tag index_tag{}; ///< It covers the fields above too.

    [[nodiscard]] ByteView covered() const {
        return std::as_bytes(std::span(this, 1)).first(sizeof(Header) - sizeof(Tag));
    }
};

enum class Kind : std::uint32_t { file, link, derived };

/// In the index, each is followed by its name.
struct Record {
    std::uint64_t stored_size = 0; ///< If that is less than `size`, the block is a Zstandard frame.
    std::uint64_t size = 0;
    Tag tag{};
    Kind kind = Kind::file;
    std::uint32_t name_size = 0;
};
static_assert(sizeof(Header) == 56 && sizeof(Record) == 40);

/// What a block's tag vouches for, besides its bytes.
struct Setting {
    std::uint64_t number; ///< 0 for the index, and from 1 for the entries.
    ByteView also{};
};

/// Encrypts the block in place, if there is a key.
Tag seal(std::span<std::byte> block, const Setting& setting, const std::optional<PackKey>& key);
/// The reverse. False if the tag does not fit.
bool unseal(std::span<std::byte> block, const Tag& tag, const Setting& setting, const std::optional<PackKey>& key);

} // namespace gloam::io::pack
