// Truevision TGA: a header of 18 bytes, a comment, perhaps a palette, then pixels, plain or in runs.

#include "io/image/formats.h"
#include "scene/image_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::io {
namespace {

constexpr std::size_t tga_header_size = 18;

enum class Kind { palette = 1, color = 2, grey = 3 };

struct TgaHeader {
    explicit TgaHeader(ByteView bytes)
        : comment_size(byte(bytes, 0)), palette_type(byte(bytes, 1)), kind(static_cast<Kind>(byte(bytes, 2) & ~8U)),
          has_runs((byte(bytes, 2) & 8U) != 0), first_entry(load<std::uint16_t>(&bytes[3])),
          entry_count(palette_type == 0 ? 0 : load<std::uint16_t>(&bytes[5])), entry_bits(byte(bytes, 7)),
          width(load<std::uint16_t>(&bytes[12])), height(load<std::uint16_t>(&bytes[14])), pixel_bits(byte(bytes, 16)),
          declares_alpha((byte(bytes, 17) & 15U) != 0), starts_right((byte(bytes, 17) & 16U) != 0),
          starts_at_top((byte(bytes, 17) & 32U) != 0) {}

    static unsigned byte(ByteView bytes, std::size_t offset) { return std::to_integer<unsigned>(bytes[offset]); }
    [[nodiscard]] std::size_t pixel_size() const { return (pixel_bits + 7) / 8; }
    [[nodiscard]] std::size_t entry_size() const { return (entry_bits + 7) / 8; }
    [[nodiscard]] std::size_t palette_offset() const { return tga_header_size + comment_size; }
    [[nodiscard]] std::size_t pixels_offset() const { return palette_offset() + (entry_count * entry_size()); }

    std::size_t comment_size;
    unsigned palette_type;
    Kind kind;
    bool has_runs;
    std::size_t first_entry;
    std::size_t entry_count;
    unsigned entry_bits;
    std::size_t width;
    std::size_t height;
    unsigned pixel_bits;
    bool declares_alpha;
    bool starts_right;
    bool starts_at_top;
};

bool is_color_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

glm::u8vec4 read_color(const std::byte* bytes, unsigned bits, bool declares_alpha) {
    if (bits >= 24) {
        const auto bgr = load<std::array<std::uint8_t, 3>>(bytes);
        return {bgr[2], bgr[1], bgr[0], bits == 32 ? load<std::uint8_t>(bytes + 3) : 255};
    }
    const unsigned packed = load<std::uint16_t>(bytes);
    const auto channel = [&](unsigned shift) { return ((((packed >> shift) & 31U) * 255) + 15) / 31; };
    return {channel(10), channel(5), channel(0), bits == 16 && declares_alpha && packed < 0x8000 ? 0 : 255};
}

glm::u8vec4 read_pixel(ByteView file, const TgaHeader& header, const std::byte* bytes) {
    if (header.kind == Kind::color) {
        return read_color(bytes, header.pixel_bits, header.declares_alpha);
    }
    const unsigned low = load<std::uint8_t>(bytes);
    const bool is_wide = header.pixel_bits == 16;
    if (header.kind == Kind::grey) {
        return {low, low, low, is_wide ? load<std::uint8_t>(bytes + 1) : 255};
    }
    const std::size_t index = is_wide ? load<std::uint16_t>(bytes) : low;
    if (index < header.first_entry || index - header.first_entry >= header.entry_count) {
        throw Error(fmt::format("TGA: colour {} is not in the palette", index));
    }
    return read_color(&file[header.palette_offset() + ((index - header.first_entry) * header.entry_size())],
                      header.entry_bits, header.declares_alpha);
}

/// Calls `visit(bytes, stride, count)` for each stretch of pixels. A run has a stride of 0, and may cross rows.
template <class Visit>
void for_each_packet(ByteView file, const TgaHeader& header, const Visit& visit) {
    std::size_t offset = header.pixels_offset();
    const auto take = [&](std::size_t count) {
        offset += count;
        if (offset > file.size()) {
            throw Error("TGA: the data is truncated");
        }
        return &file[offset - count];
    };
    for (std::size_t remaining = header.width * header.height; remaining > 0;) {
        const unsigned code = header.has_runs ? load<std::uint8_t>(take(1)) : 0;
        const std::size_t count = header.has_runs ? std::min<std::size_t>((code & 127U) + 1, remaining) : remaining;
        const bool repeats = code >= 128;
        visit(take(header.pixel_size() * (repeats ? 1 : count)), repeats ? 0 : header.pixel_size(), count);
        remaining -= count;
    }
}

} // namespace

bool is_tga(ByteView bytes) {
    if (bytes.size() < tga_header_size) {
        return false;
    }
    // The format has no signature, so a header that makes sense stands in for one.
    const TgaHeader header(bytes);
    const bool is_index_depth = header.pixel_bits == 8 || header.pixel_bits == 16;
    return header.palette_type <= 1 &&
           ((header.kind == Kind::color && is_color_depth(header.pixel_bits)) ||
            (header.kind == Kind::grey && is_index_depth) ||
            (header.kind == Kind::palette && is_index_depth && is_color_depth(header.entry_bits)));
}

Size measure_tga(ByteView bytes) {
    const TgaHeader header(bytes);
    const Size size =
        detail::checked_image_size(static_cast<std::int64_t>(header.width), static_cast<std::int64_t>(header.height));
    for_each_packet(bytes, header, [](const std::byte*, std::size_t, std::size_t) {});
    return size;
}

Image decode_tga(ByteView bytes) {
    const TgaHeader header(bytes);
    Image image = blank_image<glm::u8vec4>(measure_tga(bytes));
    std::size_t next = 0;
    for_each_packet(bytes, header, [&](const std::byte* pixels, std::size_t stride, std::size_t count) {
        for (std::size_t step = 0; step < count; ++step, ++next) {
            const std::size_t x = next % header.width;
            const std::size_t y = next / header.width;
            const std::size_t column = header.starts_right ? header.width - 1 - x : x;
            const std::size_t row = header.starts_at_top ? y : header.height - 1 - y;
            image.pixels[(row * header.width) + column] = read_pixel(bytes, header, pixels + (step * stride));
        }
    });
    // Some writers store alpha without declaring it, and others fill the same byte with zeros.
    if (!header.declares_alpha && std::ranges::all_of(image.pixels, [](const auto& pixel) { return pixel.a == 0; })) {
        for (glm::u8vec4& pixel : image.pixels) {
            pixel.a = 255;
        }
    }
    return image;
}

} // namespace gloam::io
