#pragma once

// What every reader needs: bytes within a limit, and messages that say where a fault lies.

#include <gloam/error.h>

#include <bit>
#include <cstddef>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::io {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

/// Reads a regular file of at most 4 GiB. Throws `Error`, naming the file and the cause.
Bytes read_input(const std::filesystem::path& path);

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A little-endian value at any alignment. The caller has checked that it lies within the input.
template <class T>
T load(const std::byte* bytes) {
    static_assert(std::endian::native == std::endian::little);
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

/// Text from a file, quoted and cut short to fit in a message.
std::string excerpt(std::string_view text);

/// "place: cause" on one line, whatever characters they hold. An empty place is left out.
std::string located(std::string_view place, std::string_view cause);

/// Runs `work`, and puts `place` before the text of any error that it throws.
template <class Work>
auto at_place(std::string_view place, const Work& work) {
    try {
        return work();
    } catch (const SystemError& error) {
        throw SystemError(located(place, error.what()));
    } catch (const Error& error) {
        throw Error(located(place, error.what()));
    }
}

} // namespace gloam::io
