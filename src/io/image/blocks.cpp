#include "io/image/blocks.h"

#include "io/image/bc7_shapes.h"
#include "io/input.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

namespace gloam::io {
namespace {

using Channel = std::array<std::uint8_t, 16>;

/// Fills a byte by repeating the value's top bits.
unsigned widen(unsigned value, unsigned bits) {
    return (value << (8 - bits)) | (value >> ((2 * bits) - 8));
}

glm::uvec4 from_565(unsigned packed) {
    return {widen(packed >> 11U, 5), widen((packed >> 5U) & 63U, 6), widen(packed & 31U, 5), 255};
}

Block decode_colors(const std::byte* bytes, bool may_cut_out) {
    const unsigned first_code = load<std::uint16_t>(bytes);
    const unsigned last_code = load<std::uint16_t>(bytes + 2);
    const glm::uvec4 first = from_565(first_code);
    const glm::uvec4 last = from_565(last_code);
    const bool cuts_out = may_cut_out && first_code <= last_code;
    const std::array<glm::u8vec4, 4> palette{first, last,
                                             cuts_out ? (first + last + 1U) / 2U : (first + first + last + 1U) / 3U,
                                             cuts_out ? glm::uvec4(0) : (first + last + last + 1U) / 3U};
    auto indices = load<std::uint32_t>(bytes + 4);
    Block block;
    for (glm::u8vec4& pixel : block) {
        pixel = palette[indices & 3U];
        indices >>= 2U;
    }
    return block;
}

/// Signed values come out with -1 as 0 and 1 as 255.
Channel decode_channel(const std::byte* bytes, bool is_signed) {
    const auto code = [&](int end) -> int {
        return is_signed ? load<std::int8_t>(bytes + end) : load<std::uint8_t>(bytes + end);
    };
    const auto level = [&](int end) { return is_signed ? (std::max(code(end), -127) + 127) * 255.0 / 254 : code(end); };
    const std::size_t steps = code(0) > code(1) ? 7 : 5;
    std::array<std::uint8_t, 8> palette{0, 0, 0, 0, 0, 0, 0, 255};
    for (std::size_t index = 0; index <= steps; ++index) {
        const double share =
            index < 2 ? static_cast<double>(index) : static_cast<double>(index - 1) / static_cast<double>(steps);
        palette[index] = static_cast<std::uint8_t>(std::lround(std::lerp(level(0), level(1), share)));
    }
    std::uint64_t indices = load<std::uint64_t>(bytes) >> 16U;
    Channel values{};
    for (std::uint8_t& value : values) {
        value = palette[indices & 7U];
        indices >>= 3U;
    }
    return values;
}

Block decode_grey(const std::byte* bytes, bool is_signed) {
    Block block;
    std::ranges::transform(decode_channel(bytes, is_signed), block.begin(),
                           [](std::uint8_t grey) { return glm::u8vec4(grey, grey, grey, 255); });
    return block;
}

Block decode_normals(const std::byte* bytes, bool is_signed) {
    Block block;
    std::ranges::transform(decode_channel(bytes, is_signed), decode_channel(bytes + 8, is_signed), block.begin(),
                           [](std::uint8_t red, std::uint8_t green) {
                               const double x = (red / 127.5) - 1;
                               const double y = (green / 127.5) - 1;
                               const double z = std::sqrt(std::max(0.0, 1 - (x * x) - (y * y)));
                               return glm::u8vec4(red, green, std::lround((z + 1) * 127.5), 255);
                           });
    return block;
}

} // namespace

namespace bc7 {
namespace {

/// Whether endpoints have one more low bit, common to their channels.
enum class LowBit { none, per_endpoint, per_subset };

struct BlockMode {
    std::size_t subsets = 1;
    unsigned shape_bits = 0;
    unsigned rotation_bits = 0;
    unsigned swap_bits = 0;
    unsigned color_bits = 0;
    unsigned alpha_bits = 0;
    LowBit low_bit = LowBit::none;
    unsigned index_bits = 0;
    unsigned second_index_bits = 0;
};

constexpr std::array<BlockMode, 8> block_modes{{
    {.subsets = 3, .shape_bits = 4, .color_bits = 4, .low_bit = LowBit::per_endpoint, .index_bits = 3},
    {.subsets = 2, .shape_bits = 6, .color_bits = 6, .low_bit = LowBit::per_subset, .index_bits = 3},
    {.subsets = 3, .shape_bits = 6, .color_bits = 5, .index_bits = 2},
    {.subsets = 2, .shape_bits = 6, .color_bits = 7, .low_bit = LowBit::per_endpoint, .index_bits = 2},
    {.rotation_bits = 2, .swap_bits = 1, .color_bits = 5, .alpha_bits = 6, .index_bits = 2, .second_index_bits = 3},
    {.rotation_bits = 2, .color_bits = 7, .alpha_bits = 8, .index_bits = 2, .second_index_bits = 2},
    {.color_bits = 7, .alpha_bits = 7, .low_bit = LowBit::per_endpoint, .index_bits = 4},
    {.subsets = 2, .shape_bits = 6, .color_bits = 5, .alpha_bits = 5, .low_bit = LowBit::per_endpoint, .index_bits = 2},
}};

/// A block's fields, from its lowest bit up.
class Bits {
public:
    explicit Bits(const std::byte* bytes) : low_(load<std::uint64_t>(bytes)), high_(load<std::uint64_t>(bytes + 8)) {}

    unsigned take(unsigned count) {
        if (count == 0) {
            return 0;
        }
        const auto value = static_cast<unsigned>(low_ & ((1U << count) - 1));
        low_ = (low_ >> count) | (high_ << (64 - count));
        high_ >>= count;
        return value;
    }

private:
    std::uint64_t low_;
    std::uint64_t high_;
};

/// Two for each subset.
std::array<glm::uvec4, 6> take_endpoints(Bits& bits, const BlockMode& mode) {
    std::array<glm::uvec4, 6> endpoints{};
    const std::size_t count = 2 * mode.subsets;
    const glm::uvec4 widths(mode.color_bits, mode.color_bits, mode.color_bits, mode.alpha_bits);
    for (int channel = 0; channel < 4; ++channel) {
        for (std::size_t end = 0; end < count; ++end) {
            endpoints[end][channel] = bits.take(widths[channel]);
        }
    }
    const unsigned extra = mode.low_bit == LowBit::none ? 0 : 1;
    unsigned low_bit = 0;
    for (std::size_t end = 0; end < count; ++end) {
        if (mode.low_bit != LowBit::per_subset || end % 2 == 0) {
            low_bit = bits.take(extra);
        }
        for (int channel = 0; channel < 4; ++channel) {
            unsigned& value = endpoints[end][channel];
            value = widths[channel] == 0 ? 255 : widen((value << extra) | low_bit, widths[channel] + extra);
        }
    }
    return endpoints;
}

/// Each pixel's way from one endpoint to the other, in 64ths.
std::array<unsigned, 16> take_weights(Bits& bits, unsigned index_bits, Shape shape) {
    const unsigned last = (1U << index_bits) - 1;
    std::array<unsigned, 16> weights{};
    for (std::size_t pixel = 0; pixel < weights.size(); ++pixel) {
        const unsigned index = bits.take(index_bits - (shape.is_anchor(pixel) ? 1 : 0));
        weights[pixel] = ((index * 64) + (last / 2)) / last;
    }
    return weights;
}

} // namespace
} // namespace bc7

Block decode_bc1(const std::byte* bytes) {
    return decode_colors(bytes, true);
}

Block decode_bc2(const std::byte* bytes) {
    Block block = decode_colors(bytes + 8, false);
    auto alphas = load<std::uint64_t>(bytes);
    for (glm::u8vec4& pixel : block) {
        pixel.a = static_cast<std::uint8_t>((alphas & 15U) * 17);
        alphas >>= 4U;
    }
    return block;
}

Block decode_bc3(const std::byte* bytes) {
    Block block = decode_colors(bytes + 8, false);
    const Channel alphas = decode_channel(bytes, false);
    for (std::size_t pixel = 0; pixel < block.size(); ++pixel) {
        block[pixel].a = alphas[pixel];
    }
    return block;
}

Block decode_bc4(const std::byte* bytes) {
    return decode_grey(bytes, false);
}

Block decode_signed_bc4(const std::byte* bytes) {
    return decode_grey(bytes, true);
}

Block decode_bc5(const std::byte* bytes) {
    return decode_normals(bytes, false);
}

Block decode_signed_bc5(const std::byte* bytes) {
    return decode_normals(bytes, true);
}

Block decode_bc7(const std::byte* bytes) {
    Block block{};
    const auto mode_index = static_cast<unsigned>(std::countr_zero(load<std::uint8_t>(bytes)));
    if (mode_index >= bc7::block_modes.size()) {
        return block; // GPUs draw this reserved mode as transparent black.
    }
    const bc7::BlockMode& mode = bc7::block_modes[mode_index];
    bc7::Bits bits(bytes);
    bits.take(mode_index + 1);
    const auto& shapes = mode.subsets == 2 ? bc7::halves : bc7::thirds;
    const bc7::Shape shape = mode.subsets == 1 ? bc7::undivided : shapes[bits.take(mode.shape_bits)];
    const auto rotation = static_cast<int>(bits.take(mode.rotation_bits));
    const bool swaps_weights = bits.take(mode.swap_bits) != 0;
    const auto endpoints = bc7::take_endpoints(bits, mode);
    auto colors = bc7::take_weights(bits, mode.index_bits, shape);
    auto alphas = mode.second_index_bits == 0 ? colors : bc7::take_weights(bits, mode.second_index_bits, shape);
    if (swaps_weights) {
        std::swap(colors, alphas);
    }

    for (std::size_t pixel = 0; pixel < block.size(); ++pixel) {
        const std::size_t first = 2 * shape.subset(pixel);
        const glm::uvec4 weight(colors[pixel], colors[pixel], colors[pixel], alphas[pixel]);
        block[pixel] = ((endpoints[first] * (64U - weight)) + (endpoints[first + 1] * weight) + 32U) / 64U;
        if (rotation != 0) {
            std::swap(block[pixel].a, block[pixel][rotation - 1]);
        }
    }
    return block;
}

} // namespace gloam::io
