#include "values.h"

#include <gloam/error.h>
#include <gloam/image.h>

#include <fmt/format.h>

#include <charconv>
#include <optional>

namespace gloam::cli {
namespace {

template <class Number>
std::optional<Number> read_number(std::string_view text, Number min, Number max) {
    while (text.starts_with(' ') || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    text = text.substr(0, text.find_last_not_of(' ') + 1);

    Number value{};
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error == std::errc() && stop == end && value >= min && value <= max) {
        return value;
    }
    return std::nullopt;
}

[[noreturn]] void refuse(std::string_view option, std::string_view text, std::string_view expected) {
    throw Error(fmt::format("{}: '{}' is not allowed; expected {}", option, text, expected));
}

} // namespace

int parse_number(std::string_view option, std::string_view text, int min, int max) {
    if (const std::optional value = read_number(text, min, max)) {
        return *value;
    }
    refuse(option, text, fmt::format("a whole number from {} to {}", min, max));
}

double parse_number(std::string_view option, std::string_view text, double min, double max) {
    if (const std::optional value = read_number(text, min, max)) {
        return *value;
    }
    refuse(option, text, fmt::format("a number from {:g} to {:g}", min, max));
}

Size parse_size(std::string_view option, std::string_view text) {
    if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
        const std::optional width = read_number(text.substr(0, cross), 1, max_image_side);
        const std::optional height = read_number(text.substr(cross + 1), 1, max_image_side);
        if (width && height) {
            return {*width, *height};
        }
    }
    refuse(option, text, fmt::format("WIDTHxHEIGHT, each from 1 to {} pixels", max_image_side));
}

glm::dvec3 parse_point(std::string_view option, std::string_view text) {
    constexpr double limit = 1e15;
    const std::size_t first = text.find(',');
    const std::size_t last = text.rfind(',');
    if (first != last) {
        const std::optional x = read_number(text.substr(0, first), -limit, limit);
        const std::optional y = read_number(text.substr(first + 1, last - first - 1), -limit, limit);
        const std::optional z = read_number(text.substr(last + 1), -limit, limit);
        if (x && y && z) {
            return {*x, *y, *z};
        }
    }
    refuse(option, text, fmt::format("three numbers X,Y,Z from {:g} to {:g} m", -limit, limit));
}

std::filesystem::path parse_path(std::string_view text) {
    if (text.empty()) {
        throw Error("a file's name is empty");
    }
    return std::u8string(text.begin(), text.end());
}

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace gloam::cli
