#include "io/input.h"

#include "core/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <system_error>

namespace gloam::io {

Bytes read_input(const std::filesystem::path& path) {
    constexpr std::uintmax_t max_gibibytes = 4;
    std::error_code unreadable; // `read_file` reports that.
    const std::uintmax_t size = std::filesystem::file_size(path, unreadable);
    if (!unreadable && size > (max_gibibytes << 30U)) {
        throw Error(fmt::format("{}: the file is larger than the limit of {} GiB", display(path), max_gibibytes));
    }
    return read_file(path);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t max_length = 80;
    return fmt::format("{:?}{}", text.substr(0, max_length), text.size() > max_length ? "..." : "");
}

std::string located(std::string_view place, std::string_view cause) {
    std::string line = place.empty() ? std::string(cause) : fmt::format("{}: {}", place, cause);
    std::ranges::replace_if(line, [](unsigned char character) { return character < ' '; }, ' ');
    return line;
}

} // namespace gloam::io
