// Radiance picture: lines of text up to an empty one, a line that gives the size and order of the pixels, then
// scanlines of three mantissas and a shared exponent.

#include "core/text.h"
#include "io/image/formats.h"
#include "scene/image_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <optional>

namespace gloam::io {
namespace {

constexpr std::size_t max_header_bytes = 1U << 20U;

[[noreturn]] void fail(std::string_view cause) {
    throw Error(located("Radiance", cause));
}

std::string_view take_line(std::string_view& text) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) {
        fail("the header is truncated, or longer than the limit of 1 MiB");
    }
    const std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(end + 1);
    return line;
}

std::string_view take_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    return word;
}

template <class Number>
std::optional<Number> parse(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const char* const end = std::to_address(word.end());
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// Returns the factor by which the pixels were multiplied before they were written.
double take_settings(std::string_view& text) {
    double exposure = 1;
    for (std::string_view line = take_line(text); !line.empty(); line = take_line(text)) {
        const std::string name = lower_case(trimmed(line.substr(0, line.find('='))));
        const std::string_view value = trimmed(line.substr(line.find('=') + 1));
        if (name == "format" && lower_case(value) != "32-bit_rle_rgbe") {
            fail(fmt::format("the FORMAT is {}, and only 32-bit_rle_rgbe can be read", excerpt(value)));
        }
        if (name == "exposure") {
            const double factor = parse<double>(value).value_or(-1);
            if (factor < 0 || !std::isfinite(factor)) {
                fail(fmt::format("the EXPOSURE is {}, which is not a positive number", excerpt(value)));
            }
            exposure *= factor == 0 ? 1 : factor; // Some writers mean "none" by 0.
        }
    }
    return exposure;
}

struct Axis {
    int dimension = 0; ///< 0 for X, 1 for Y.
    bool reversed = false;
    std::int64_t length = 0;

    [[nodiscard]] int coordinate(int step) const { return reversed ? static_cast<int>(length) - 1 - step : step; }
};

/// The axis that scanlines follow each other on, then the one that they run along.
std::array<Axis, 2> take_axes(std::string_view& text) {
    const std::string_view line = take_line(text);
    std::string_view rest = line;
    std::array<Axis, 2> axes;
    bool is_sound = true;
    for (Axis& axis : axes) {
        const std::string name = lower_case(take_word(rest));
        const auto length = parse<std::int64_t>(take_word(rest));
        is_sound = is_sound && length && (name == "+x" || name == "-x" || name == "+y" || name == "-y");
        axis = {.dimension = name.ends_with('y') ? 1 : 0,
                .reversed = name == "-x" || name == "+y",
                .length = length.value_or(0)};
    }
    if (!is_sound || !rest.empty() || axes[0].dimension == axes[1].dimension) {
        fail(fmt::format(R"(expected a size such as "-Y 512 +X 1024", not {})", excerpt(line)));
    }
    return axes;
}

class Scanlines {
public:
    Scanlines(ByteView bytes, std::int64_t length) : unread_(bytes), pixels_(static_cast<std::size_t>(length)) {}

    const std::vector<glm::u8vec4>& next() {
        if (has_channel_runs()) {
            const std::uint8_t* const start = take(4);
            if ((start[2] * std::size_t{256}) + start[3] != pixels_.size()) {
                fail_here("its length differs from the header's");
            }
            for (int channel = 0; channel < 4; ++channel) {
                read_channel(channel);
            }
        } else {
            read_pixels();
        }
        ++index_;
        return pixels_;
    }

private:
    [[noreturn]] void fail_here(std::string_view cause) const { fail(fmt::format("scanline {}: {}", index_, cause)); }

    [[nodiscard]] bool has_channel_runs() const {
        return pixels_.size() >= 8 && unread_.size() >= 4 && as_text(unread_).starts_with("\2\2") &&
               unread_[2] < std::byte{128};
    }

    const std::uint8_t* take(std::size_t count) {
        if (count > unread_.size()) {
            fail_here("the data is truncated");
        }
        const auto* const bytes = reinterpret_cast<const std::uint8_t*>(unread_.data());
        unread_ = unread_.subspan(count);
        return bytes;
    }

    void check_run(std::size_t start, std::size_t count) const {
        if (count > pixels_.size() - start) {
            fail_here("a run goes past its end");
        }
    }

    void read_channel(int channel) {
        for (std::size_t at = 0; at < pixels_.size();) {
            const std::size_t code = *take(1);
            const bool repeats = code > 128;
            const std::size_t count = repeats ? code - 128 : code;
            check_run(at, count);
            const std::uint8_t* const values = take(repeats ? 1 : count);
            for (std::size_t step = 0; step < count; ++step) {
                pixels_[at++][channel] = values[repeats ? 0 : step];
            }
        }
    }

    /// Mantissas of 1, 1, 1 repeat the last pixel. Several in a row give the count's bytes, lowest first.
    void read_pixels() {
        std::size_t shift = 0;
        for (std::size_t at = 0; at < pixels_.size();) {
            const std::uint8_t* const bytes = take(4);
            if (at > 0 && bytes[0] == 1 && bytes[1] == 1 && bytes[2] == 1) {
                const std::size_t count = std::size_t{bytes[3]} << shift;
                check_run(at, count);
                std::ranges::fill(std::span(pixels_).subspan(at, count), pixels_[at - 1]);
                at += count;
                shift = std::min<std::size_t>(shift + 8, 16);
            } else {
                pixels_[at++] = {bytes[0], bytes[1], bytes[2], bytes[3]};
                shift = 0;
            }
        }
    }

    ByteView unread_;
    std::vector<glm::u8vec4> pixels_;
    int index_ = 0;
};

} // namespace

bool is_radiance(ByteView bytes) {
    return as_text(bytes).starts_with("#?");
}

HdrImage decode_radiance(ByteView bytes) {
    const std::string_view start = as_text(bytes).substr(0, max_header_bytes);
    std::string_view rest = start;
    const double exposure = take_settings(rest);
    const auto [across, along] = take_axes(rest);
    const Size size = along.dimension == 0 ? detail::checked_image_size(along.length, across.length)
                                           : detail::checked_image_size(across.length, along.length);
    const ByteView data = bytes.subspan(start.size() - rest.size());

    // A dry run, so that a header cannot take memory for rows that the file does not have.
    Scanlines trial(data, along.length);
    for (int line = 0; line < across.length; ++line) {
        trial.next();
    }

    std::array<double, 256> scales{};
    for (std::size_t exponent = 1; exponent < scales.size(); ++exponent) {
        scales[exponent] = std::ldexp(1 / exposure, static_cast<int>(exponent) - 136);
    }
    HdrImage image = blank_image<glm::vec3>(size);
    Scanlines scanlines(data, along.length);
    for (int line = 0; line < across.length; ++line) {
        glm::ivec2 place(across.coordinate(line));
        int step = 0;
        for (const glm::u8vec4& pixel : scanlines.next()) {
            place[along.dimension] = along.coordinate(step++);
            image.at(place.x, place.y) = glm::dvec3(pixel) * scales[pixel.a];
        }
    }
    return image;
}

} // namespace gloam::io
