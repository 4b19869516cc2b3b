// ImGui's rasteriser follows a font's offsets blindly. Those of 32 bits are checked here. Those of 16 bits cannot reach
// past the zeros that are put after the file.

#include "io/font.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace gloam::io {
namespace {

constexpr std::size_t most_mebibytes = 64;
constexpr std::size_t padding = std::size_t{1} << 20U;
constexpr std::size_t most_points = 1U << 16U;
constexpr int deepest_glyph = 8;
constexpr int most_lines_in_glyph = 8;

void require(bool is_right) {
    if (!is_right) {
        throw Error("the font is truncated or damaged");
    }
}

ByteView part(ByteView bytes, std::size_t place, std::size_t size) {
    require(place <= bytes.size() && size <= bytes.size() - place);
    return bytes.subspan(place, size);
}

/// Big-endian.
std::size_t number(ByteView bytes, std::size_t place, std::size_t size = 2) {
    std::size_t value = 0;
    for (const std::byte digit : part(bytes, place, size)) {
        value = (value << 8U) | std::to_integer<std::size_t>(digit);
    }
    return value;
}

int signed_number(ByteView bytes, std::size_t place) {
    return static_cast<std::int16_t>(number(bytes, place));
}

ByteView table(ByteView font, std::string_view name) {
    for (std::size_t index = 0; index < number(font, 4); ++index) {
        if (const ByteView entry = part(font, 12 + (16 * index), 16); as_text(entry).starts_with(name)) {
            return part(font, number(entry, 8, 4), number(entry, 12, 4));
        }
    }
    throw Error(fmt::format("the font has no '{}' table", name));
}

/// The rasteriser takes the last one for Unicode.
void check_character_map(ByteView maps, std::size_t glyph_count) {
    std::size_t place = 0;
    for (std::size_t index = 0; index < number(maps, 2); ++index) {
        const std::size_t kind = number(maps, 4 + (8 * index), 4);
        place = kind < 0x10000 || kind == 0x30001 || kind == 0x3000a ? number(maps, 8 + (8 * index), 4) : place;
    }
    const std::size_t format = place != 0 ? number(maps, place) : 1;
    if (format == 12 || format == 13) {
        for (std::size_t index = 0; index < number(maps, place + 12, 4); ++index) {
            const ByteView group = part(maps, place + 16 + (12 * index), 12);
            require(number(group, 4, 4) >= number(group, 0, 4));
            const std::size_t more = format == 12 ? number(group, 4, 4) - number(group, 0, 4) : 0;
            require(number(group, 8, 4) + more < glyph_count);
        }
    } else if (format != 0 && format != 4 && format != 6) {
        throw Error("the font has no map from Unicode that can be read");
    }
}

class Glyphs {
public:
    explicit Glyphs(ByteView font)
        : outlines_(table(font, "glyf")), places_(table(font, "loca")), is_long_(number(table(font, "head"), 50) != 0),
          line_(signed_number(table(font, "hhea"), 4) - signed_number(table(font, "hhea"), 6)),
          points_(number(table(font, "maxp"), 4)) {
        require(line_ > 0 && !points_.empty());
        for (std::size_t index = 0; index < points_.size(); ++index) {
            points_in(index, 0);
        }
    }

    [[nodiscard]] std::size_t count() const { return points_.size(); }

private:
    [[nodiscard]] std::size_t place_of(std::size_t index) const {
        return is_long_ ? number(places_, 4 * index, 4) : 2 * number(places_, 2 * index);
    }

    /// At least 1, so that empty parts count too.
    std::size_t points_in(std::size_t index, int depth) {
        require(index < points_.size() && depth <= deepest_glyph);
        if (points_[index] == 0) {
            const ByteView glyph = part(outlines_, place_of(index), place_of(index + 1) - place_of(index));
            for (std::size_t side = 2; side < 10 && !glyph.empty(); side += 2) {
                require(std::abs(signed_number(glyph, side)) <= most_lines_in_glyph * line_);
            }
            const bool is_simple = glyph.empty() || signed_number(glyph, 0) >= 0;
            points_[index] = 1 + (is_simple ? simple_points(glyph) : composite_points(glyph, depth));
            require(points_[index] <= most_points);
        }
        return points_[index];
    }

    static std::size_t simple_points(ByteView glyph) {
        const std::size_t contours = glyph.empty() ? 0 : number(glyph, 0);
        std::size_t points = 0;
        std::size_t last_start = 0;
        for (std::size_t contour = 0; contour < contours; ++contour) {
            last_start = points;
            points = number(glyph, 10 + (2 * contour)) + 1;
            require(points > last_start);
        }
        // A contour that starts off the curve makes it look at the next point, so there must be one.
        if (points == last_start + 1) {
            std::size_t place = 12 + (2 * contours) + number(glyph, 10 + (2 * contours));
            std::size_t flags = 0;
            for (std::size_t seen = 0; seen < points; ++seen) {
                flags = number(glyph, place++, 1);
                seen += (flags & 8U) != 0 ? number(glyph, place++, 1) : 0;
            }
            require((flags & 1U) != 0);
        }
        return points;
    }

    std::size_t composite_points(ByteView glyph, int depth) {
        std::size_t points = 0;
        for (std::size_t place = 10, flags = 32; (flags & 32U) != 0;) {
            flags = number(glyph, place);
            if ((flags & 2U) == 0) {
                throw Error("the font joins its glyphs' parts by their points, which cannot be drawn");
            }
            points += points_in(number(glyph, place + 2), depth + 1);
            place += (flags & 1U) != 0 ? 8 : 6;
            for (const auto& [flag, size] : {std::pair(8U, 2U), std::pair(64U, 4U), std::pair(128U, 8U)}) {
                if ((flags & flag) != 0) {
                    place += size;
                    break;
                }
            }
        }
        return points;
    }

    ByteView outlines_;
    ByteView places_;
    bool is_long_;
    int line_;
    std::vector<std::size_t> points_; ///< 0 until it has been checked.
};

} // namespace

Bytes checked_font(Bytes bytes) {
    const std::string_view text = as_text(bytes);
    if (bytes.size() > (most_mebibytes << 20U)) {
        throw Error(fmt::format("a font may have {} MiB", most_mebibytes));
    }
    if (text.starts_with("OTTO") || text.starts_with("ttcf") || text.starts_with("wOF")) {
        throw Error("only a single font with TrueType outlines can be read; convert this one to .ttf");
    }
    if (!text.starts_with(std::string_view("\0\1\0\0", 4)) && !text.starts_with("true")) {
        throw Error(text.empty() ? "the file is empty" : "this is not a TrueType font");
    }
    check_character_map(table(bytes, "cmap"), Glyphs(bytes).count());
    require(!table(bytes, "hmtx").empty() && number(table(bytes, "hhea"), 34) > 0);
    bytes.resize(bytes.size() + padding);
    return bytes;
}

} // namespace gloam::io
