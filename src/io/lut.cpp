#include "io/lut.h"

#include "core/files.h"
#include "io/image/formats.h"
#include "io/lines.h"

#include <glm/vector_relational.hpp>

#include <limits>
#include <optional>
#include <set>

namespace gloam::io {
namespace {

using detail::Lut;

constexpr int largest_curve = 65'536;
constexpr int largest_cube = 256;
/// Far beyond any real table, and far short of overflowing.
constexpr double largest_entry = 1e9;

std::size_t cubed(int side) {
    const auto wide = static_cast<std::size_t>(side);
    return wide * wide * wide;
}

/// Adobe's "Cube LUT Specification", and Resolve's form of it, in which curves may come before the cube.
class CubeReader {
public:
    explicit CubeReader(std::string_view text) : lines_(text) {}

    Lut read() {
        while (lines_.next()) {
            const char first = lines_.word(0).front();
            if (first == '#') {
                continue;
            }
            const std::string word = lower_case(lines_.word(0));
            if (word.starts_with("title") || word.starts_with("lut_") || word.starts_with("domain_")) {
                read_keyword(word);
            } else {
                read_entry();
            }
        }
        if (wanted() == 0) {
            throw Error("neither a PNG image nor a .cube file: it has no LUT_1D_SIZE or LUT_3D_SIZE");
        }
        if (given() < wanted()) {
            lines_.fail(fmt::format("the file ends after {} of its {} colours", given(), wanted()));
        }
        // The domain is that of the table which comes first.
        Lut::Table& table = lut_.curves.side > 0 ? lut_.curves : lut_.cube;
        table.low = low_.value_or(table.low);
        table.high = high_.value_or(table.high);
        check_domain(lut_.curves);
        check_domain(lut_.cube);
        return std::move(lut_);
    }

private:
    [[nodiscard]] std::size_t wanted() const {
        return static_cast<std::size_t>(lut_.curves.side) + cubed(lut_.cube.side);
    }
    [[nodiscard]] std::size_t given() const { return lut_.curves.colors.size() + lut_.cube.colors.size(); }

    static void check_domain(const Lut::Table& table) {
        if (glm::any(glm::lessThan(table.high - table.low, glm::vec3(1e-9F)))) {
            throw Error("the domain is empty: its maximum must be above its minimum in each channel");
        }
    }

    void expect_end(std::size_t words) const {
        if (lines_.size() > words && !lines_.word(words).starts_with('#')) {
            lines_.fail(fmt::format("expected the end of the line, not {}", excerpt(lines_.word(words))));
        }
    }

    /// The `count` numbers that end the line.
    [[nodiscard]] glm::vec3 numbers(std::size_t first, int count) const {
        glm::vec3 values(0);
        for (int index = 0; index < count; ++index) {
            const auto value = lines_.number<double>(lines_.word(first++));
            if (std::abs(value) > largest_entry) {
                lines_.fail(fmt::format("{} is beyond the limit of {}", value, largest_entry));
            }
            values[index] = static_cast<float>(value);
        }
        expect_end(first);
        return values;
    }

    [[nodiscard]] int side(int largest) const {
        const int value = lines_.number<int>(lines_.word(1));
        if (value < 2 || value > largest) {
            lines_.fail(fmt::format("{} must be from 2 to {}, not {}", lines_.word(0), largest, value));
        }
        expect_end(2);
        return value;
    }

    void read_keyword(const std::string& keyword) {
        if (keyword.starts_with("title")) {
            return;
        }
        if (given() > 0 || !seen_.insert(keyword).second) {
            lines_.fail(fmt::format("{} must come once, before the colours", excerpt(lines_.word(0))));
        }
        if (keyword == "lut_1d_size") {
            lut_.curves.side = side(largest_curve);
        } else if (keyword == "lut_3d_size") {
            lut_.cube.side = side(largest_cube);
        } else if (keyword == "domain_min") {
            low_ = numbers(1, 3);
        } else if (keyword == "domain_max") {
            high_ = numbers(1, 3);
        } else if (keyword == "lut_1d_input_range" || keyword == "lut_3d_input_range") {
            Lut::Table& table = keyword.starts_with("lut_1d") ? lut_.curves : lut_.cube;
            const glm::vec3 range = numbers(1, 2);
            table.low = glm::vec3(range.x);
            table.high = glm::vec3(range.y);
        } else {
            lines_.fail(fmt::format("the keyword {} is not supported", excerpt(lines_.word(0))));
        }
    }

    void read_entry() {
        if (wanted() == 0) {
            lines_.fail(
                fmt::format("expected LUT_1D_SIZE or LUT_3D_SIZE before {}; a LUT is a .cube file or a PNG strip",
                            excerpt(lines_.text())));
        }
        const glm::vec3 color = numbers(0, 3);
        if (given() == wanted()) {
            lines_.fail(fmt::format("there are more than the {} colours that the size calls for", wanted()));
        }
        (std::ssize(lut_.curves.colors) < lut_.curves.side ? lut_.curves : lut_.cube).colors.push_back(color);
    }

    Lines lines_;
    Lut lut_;
    std::set<std::string> seen_;
    std::optional<glm::vec3> low_;
    std::optional<glm::vec3> high_;
};

/// Squares in a row or a column, one for each step of blue. Red rises to the right, and green downward or upward.
template <class Pixel>
Lut from_strip(const BasicImage<Pixel>& image, int side) {
    const bool is_row = image.size.width > image.size.height;
    const auto color_at = [&](int red, int row, int blue) {
        const Pixel& pixel = is_row ? image.at(blue * side + red, row) : image.at(red, blue * side + row);
        return glm::vec3(pixel) / static_cast<float>(std::numeric_limits<typename Pixel::value_type>::max());
    };
    // Engines differ, and nothing in the file says which way is meant. Brightness changes with green as it does with
    // red and blue, even in a negative.
    const int last = side - 1;
    const auto rise = [](const glm::vec3& from, const glm::vec3& to) { return glm::dot(to - from, glm::vec3(1)); };
    const float with_green =
        rise(color_at(0, 0, 0), color_at(0, last, 0)) + rise(color_at(last, 0, last), color_at(last, last, last));
    const float with_others =
        rise(color_at(0, 0, 0), color_at(last, 0, last)) + rise(color_at(0, last, 0), color_at(last, last, last));
    const bool rises_upward = with_green * with_others < 0;

    Lut lut{.cube = {.side = side}};
    for (int index = 0; index < side * side * side; ++index) {
        const int green = index / side % side;
        lut.cube.colors.push_back(color_at(index % side, rises_upward ? last - green : green, index / (side * side)));
    }
    return lut;
}

Lut read_strip(ByteView bytes) {
    const Size size = measure_png(bytes);
    const auto [side, length] = std::minmax(size.width, size.height);
    if (side < 2 || length != side * side) {
        throw Error(fmt::format("{}x{} pixels is not a strip of N squares that are N wide, such as 256x16 or 32x1024",
                                size.width, size.height));
    }
    constexpr std::size_t bit_depth_at = 24;
    return bytes[bit_depth_at] == std::byte{16} ? from_strip(decode_deep_png(bytes), side)
                                                : from_strip(decode_png(bytes), side);
}

} // namespace

Lut load_lut(const std::filesystem::path& path) {
    const Bytes bytes = read_input(path);
    return at_place(display(path),
                    [&] { return is_png(bytes) ? read_strip(bytes) : CubeReader(as_text(bytes)).read(); });
}

} // namespace gloam::io
