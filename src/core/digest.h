#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace gloam {

/// Runs of bytes that lie elsewhere. Where one ends and the next begins is part of the content.
using Content = std::vector<std::span<const std::byte>>;

/// Of a string or an array.
template <class Range>
std::span<const std::byte> bytes_in(const Range& range) {
    return std::as_bytes(std::span(range));
}

inline constexpr std::size_t digest_length = 32;

/// BLAKE2b, as `digest_length` hexadecimal digits.
std::string digest_of(const Content& content);

} // namespace gloam
