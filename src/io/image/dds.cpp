// DirectDraw Surface: a header of 128 bytes, 20 more if its format is "DX10", then the mip levels, largest first.

#include "io/image/blocks.h"
#include "io/image/formats.h"
#include "scene/image_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::io {
namespace {

constexpr std::size_t dds_header_size = 128;
constexpr std::size_t extended_header_size = 148;

/// Blocks if it has a decoder, or else pixels whose channels lie under masks.
struct DdsFormat {
    std::size_t size = 0; ///< Of a block or a pixel.
    Block (*decode)(const std::byte*) = nullptr;
    std::array<std::uint32_t, 4> masks{};
};

struct KnownFormat {
    std::array<std::uint32_t, 3> dxgi_codes; ///< Its typeless, linear and sRGB forms, padded with 0.
    std::array<std::string_view, 2> names;
    DdsFormat format;
};

constexpr std::array<KnownFormat, 17> known_formats{{
    {{70, 71, 72}, {"DXT1"}, {8, decode_bc1}},
    {{73, 74, 75}, {"DXT3"}, {16, decode_bc2}},
    {{76, 77, 78}, {"DXT5"}, {16, decode_bc3}},
    {{79, 80}, {"ATI1", "BC4U"}, {8, decode_bc4}},
    {{81}, {"BC4S"}, {8, decode_signed_bc4}},
    {{82, 83}, {"ATI2", "BC5U"}, {16, decode_bc5}},
    {{84}, {"BC5S"}, {16, decode_signed_bc5}},
    {{97, 98, 99}, {}, {16, decode_bc7}},
    {{23, 24}, {}, {.size = 4, .masks = {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
    {{27, 28, 29}, {}, {.size = 4, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {{90, 87, 91}, {}, {.size = 4, .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {{92, 88, 93}, {}, {.size = 4, .masks = {0xFF0000, 0xFF00, 0xFF}}},
    {{48, 49}, {}, {.size = 2, .masks = {0xFF, 0xFF00}}},
    {{56}, {}, {.size = 2, .masks = {0xFFFF, 0xFFFF, 0xFFFF}}},
    {{85}, {}, {.size = 2, .masks = {0xF800, 0x7E0, 0x1F}}},
    {{86}, {}, {.size = 2, .masks = {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {{60, 61}, {}, {.size = 1, .masks = {0xFF, 0xFF, 0xFF}}},
}};

[[noreturn]] void refuse_dds(std::string_view cause) {
    throw Error(located("DDS", cause));
}

std::uint32_t field(ByteView bytes, std::size_t offset) {
    if (offset + 4 > bytes.size()) {
        refuse_dds("the header is truncated");
    }
    return load<std::uint32_t>(&bytes[offset]);
}

[[noreturn]] void refuse_format(std::string_view name) {
    refuse_dds(fmt::format("the format {} cannot be read; use BC1 to BC5, BC7 or 8-bit RGBA", name));
}

DdsFormat read_masks(ByteView bytes, std::uint32_t flags) {
    constexpr std::uint32_t alpha_flags = 0x3;
    constexpr std::uint32_t color_flag = 0x40;
    constexpr std::uint32_t grey_flag = 0x20000;
    const std::uint32_t bits = field(bytes, 88);
    if ((flags & (alpha_flags | color_flag | grey_flag)) == 0 || bits == 0 || bits > 32 || bits % 8 != 0) {
        refuse_format(fmt::format("with flags {:#x} and {} bits", flags, bits));
    }
    const bool is_grey = (flags & grey_flag) != 0;
    DdsFormat format{.size = bits / 8,
                     .masks = {field(bytes, 92), field(bytes, is_grey ? 92 : 96), field(bytes, is_grey ? 92 : 100),
                               (flags & alpha_flags) != 0 ? field(bytes, 104) : 0}};
    if (std::uint64_t{std::ranges::max(format.masks)} >> bits != 0) {
        if (!is_grey || bits > 16) {
            refuse_dds(fmt::format("a channel's mask lies outside the {} bits of a pixel", bits));
        }
        // Pillow writes such masks for a byte of grey and perhaps one of alpha.
        format.masks = {0xFF, 0xFF, 0xFF, bits == 16 ? 0xFF00U : 0};
    }
    return format;
}

struct Surface {
    Size size;
    DdsFormat format{};
    ByteView data{};
};

Surface open_surface(ByteView bytes) {
    constexpr std::uint32_t named_flag = 0x4;
    constexpr std::uint32_t cube_and_volume_flags = 0x200200;
    constexpr std::uint32_t extended_cube_flag = 0x4;
    const bool is_layered = (field(bytes, 112) & cube_and_volume_flags) != 0;
    const std::uint32_t flags = field(bytes, 80);
    const std::string_view name = (flags & named_flag) != 0 ? as_text(bytes).substr(84, 4) : "";
    const bool is_extended = name == "DX10";
    if (is_layered || (is_extended && (field(bytes, 136) & extended_cube_flag) != 0)) {
        refuse_dds("a cube map or a volume cannot be read");
    }

    Surface surface{.size = detail::checked_image_size(field(bytes, 16), field(bytes, 12))};
    if (name.empty()) {
        surface.format = read_masks(bytes, flags);
    } else {
        const std::uint32_t code = is_extended ? field(bytes, dds_header_size) : 0;
        const auto* const known = std::ranges::find_if(known_formats, [&](const KnownFormat& format) {
            return code != 0 ? std::ranges::count(format.dxgi_codes, code) > 0
                             : std::ranges::count(format.names, name) > 0;
        });
        if (known == known_formats.end()) {
            refuse_format(is_extended ? fmt::format("DXGI {}", code) : excerpt(name));
        }
        surface.format = known->format;
    }

    const int side = surface.format.decode != nullptr ? 4 : 1;
    const auto units = [&](int pixels) { return static_cast<std::size_t>((pixels + side - 1) / side); };
    const std::size_t start = is_extended ? extended_header_size : dds_header_size;
    if (start + (units(surface.size.width) * units(surface.size.height) * surface.format.size) > bytes.size()) {
        refuse_dds("the data is truncated");
    }
    surface.data = bytes.subspan(start);
    return surface;
}

void decode_blocks(const Surface& surface, Image& image) {
    const std::byte* next = surface.data.data();
    for (int top = 0; top < image.size.height; top += 4) {
        for (int left = 0; left < image.size.width; left += 4, next += surface.format.size) {
            const Block block = surface.format.decode(next);
            for (int row = 0; row < std::min(4, image.size.height - top); ++row) {
                std::copy_n(block.begin() + (4 * row), std::min(4, image.size.width - left),
                            &image.at(left, top + row));
            }
        }
    }
}

void decode_pixels(const Surface& surface, Image& image) {
    const std::byte* next = surface.data.data();
    for (glm::u8vec4& pixel : image.pixels) {
        std::uint32_t packed = 0;
        std::memcpy(&packed, next, surface.format.size);
        next += surface.format.size;
        pixel = {0, 0, 0, 255};
        for (int channel = 0; channel < 4; ++channel) {
            if (const std::uint64_t mask = surface.format.masks[static_cast<std::size_t>(channel)]) {
                pixel[channel] = static_cast<std::uint8_t>((((packed & mask) * 255) + (mask / 2)) / mask);
            }
        }
    }
}

} // namespace

bool is_dds(ByteView bytes) {
    return as_text(bytes).starts_with("DDS ");
}

Size measure_dds(ByteView bytes) {
    return open_surface(bytes).size;
}

Image decode_dds(ByteView bytes) {
    const Surface surface = open_surface(bytes);
    Image image = blank_image<glm::u8vec4>(surface.size);
    (surface.format.decode != nullptr ? decode_blocks : decode_pixels)(surface, image);
    return image;
}

} // namespace gloam::io
