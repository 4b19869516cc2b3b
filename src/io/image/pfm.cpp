// Portable float map: "PF" for colour or "Pf" for grey, the width, the height, and a scale that is negative if the
// floats are little-endian. Rows follow from the bottom up.

#include "io/image/formats.h"
#include "scene/image_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <memory>

namespace gloam::io {
namespace {

constexpr std::string_view spaces = " \t\r\n";

template <class Number>
Number take_number(std::string_view& text, std::string_view name) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(spaces)));
    const std::string_view word = text.substr(0, text.find_first_of(spaces));
    if (word.size() == text.size()) {
        throw Error("PFM: the header is truncated");
    }
    text.remove_prefix(word.size());
    Number number{};
    const char* const end = std::to_address(word.end());
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, number);
    if (error != std::errc() || stop != end) {
        throw Error(fmt::format("PFM: the {} is {}, which is not a number", name, excerpt(word)));
    }
    return number;
}

/// Strictly one character ends the header, but writers also end it with blanks or CRLF. Floats can start with the
/// same bytes, so the line's end counts only if it leaves enough data.
std::size_t header_end_length(std::string_view rest, std::size_t data_size) {
    const std::size_t line_end = rest.find_first_not_of(" \t\r");
    return line_end < rest.size() && rest[line_end] == '\n' && rest.size() - line_end > data_size ? line_end + 1 : 1;
}

float load_float(const std::byte* bytes, bool little_endian) {
    const std::array reversed{bytes[3], bytes[2], bytes[1], bytes[0]};
    return load<float>(little_endian ? bytes : reversed.data());
}

} // namespace

bool is_pfm(ByteView bytes) {
    return as_text(bytes).starts_with("PF") || as_text(bytes).starts_with("Pf");
}

HdrImage decode_pfm(ByteView bytes) {
    const std::size_t channels = as_text(bytes).starts_with("PF") ? 3 : 1;
    std::string_view rest = as_text(bytes).substr(2);
    const auto width = take_number<std::int64_t>(rest, "width");
    const auto height = take_number<std::int64_t>(rest, "height");
    const auto scale = take_number<double>(rest, "scale");
    if (scale == 0 || !std::isfinite(scale)) {
        throw Error(fmt::format("PFM: a scale of {} gives no byte order", scale));
    }
    const Size size = detail::checked_image_size(width, height);
    const std::size_t needed = static_cast<std::size_t>(width * height) * channels * sizeof(float);
    rest.remove_prefix(header_end_length(rest, needed));
    // A surplus means that the floats are not where the header puts them.
    if (rest.size() < needed || rest.find_first_not_of(spaces, needed) != std::string_view::npos) {
        throw Error(fmt::format("PFM: the data is {}: {}x{} pixels need {} bytes, but there are {}",
                                rest.size() < needed ? "truncated" : "too long", width, height, needed, rest.size()));
    }

    HdrImage image = blank_image<glm::vec3>(size);
    const std::byte* next = bytes.last(rest.size()).data();
    for (int y = size.height - 1; y >= 0; --y) {
        for (int x = 0; x < size.width; ++x, next += channels * sizeof(float)) {
            const auto channel = [&](std::size_t index) {
                return load_float(next + (std::min(index, channels - 1) * sizeof(float)), scale < 0);
            };
            image.at(x, y) = {channel(0), channel(1), channel(2)};
        }
    }
    return image;
}

Bytes encode_pfm(const HdrImage& image) {
    const std::string header = fmt::format("PF\n{} {}\n-1.0\n", image.size.width, image.size.height);
    Bytes bytes;
    bytes.reserve(header.size() + (image.pixels.size() * sizeof(glm::vec3)));
    const auto append = [&](ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); };
    append(std::as_bytes(std::span(header)));
    for (int y = image.size.height - 1; y >= 0; --y) {
        append(std::as_bytes(std::span(&image.at(0, y), static_cast<std::size_t>(image.size.width))));
    }
    return bytes;
}

} // namespace gloam::io
