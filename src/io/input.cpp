#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>

namespace gloam::io {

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
