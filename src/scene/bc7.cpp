// A fast encoder with two of BC7's eight modes. Mode 6 puts all four channels on one line of 16 steps. Mode 5 puts
// three on a line of 4 steps and gives the fourth its own, which suits cut-outs, normal maps and packed channels.

#include "scene/bc7.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace gloam::detail {
namespace {

constexpr int alpha = 3;
using Texels = std::array<glm::vec4, 16>;
using Ends = std::array<glm::vec4, 2>;

/// For values that are not negative. `std::round` is a library call on most targets.
glm::vec4 rounded(const glm::vec4& value) {
    return {glm::ivec4(value + 0.5F)};
}

/// Texels as steps between two ends that the format can store.
struct Line {
    Ends ends{};
    std::array<int, 16> steps{};
    glm::vec4 errors{0}; ///< Squared, for each channel.

    [[nodiscard]] float error() const { return errors.r + errors.g + errors.b + errors.a; }
};

/// How far along the line a step lies, which the format rounds to 64ths.
template <int last_step>
float weight_of(int step) {
    const int sixty_fourths = ((64 * step) + (last_step / 2)) / last_step;
    return static_cast<float>(sixty_fourths) / 64;
}

/// The texels' extent along the direction in which they vary most.
Ends principal_ends(const Texels& texels) {
    glm::vec4 mean(0);
    for (const glm::vec4& texel : texels) {
        mean += texel / 16.F;
    }
    glm::mat4 scatter(0);
    for (const glm::vec4& texel : texels) {
        scatter += glm::outerProduct(texel - mean, texel - mean);
    }
    int widest = 0;
    for (int channel = 1; channel < 4; ++channel) {
        widest = scatter[channel][channel] > scatter[widest][widest] ? channel : widest;
    }
    if (scatter[widest][widest] == 0) {
        return {mean, mean};
    }
    const glm::vec4 axis = glm::normalize(scatter * glm::normalize(scatter * scatter[widest]));
    float low = 0;
    float high = 0;
    for (const glm::vec4& texel : texels) {
        const float along = glm::dot(texel - mean, axis);
        low = std::min(low, along);
        high = std::max(high, along);
    }
    return {mean + (axis * low), mean + (axis * high)};
}

template <int last_step, class Snap>
Line place_on_line(const Texels& texels, const Ends& ends, const Snap& snap) {
    Line line{.ends = {snap(glm::clamp(ends[0], 0.F, 255.F)), snap(glm::clamp(ends[1], 0.F, 255.F))}};
    const glm::vec4 span = line.ends[1] - line.ends[0];
    const glm::vec4 to_steps = span * (last_step / std::max(glm::dot(span, span), 1.F));
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const glm::vec4 offset = texels[index] - line.ends[0];
        const float nearest = std::clamp(glm::dot(offset, to_steps) + 0.5F, 0.F, float{last_step});
        line.steps[index] = static_cast<int>(nearest);
        const glm::vec4 miss = texels[index] - rounded(line.ends[0] + (span * weight_of<last_step>(line.steps[index])));
        line.errors += miss * miss;
    }
    return line;
}

/// The ends that suit the line's steps best, by least squares.
template <int last_step>
Ends refined_ends(const Texels& texels, const Line& line) {
    float weights = 0;
    float squares = 0;
    glm::vec4 sum(0);
    glm::vec4 weighted(0);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const float weight = weight_of<last_step>(line.steps[index]);
        weights += weight;
        squares += weight * weight;
        sum += texels[index];
        weighted += texels[index] * weight;
    }
    const float spread = (16 * squares) - (weights * weights);
    const glm::vec4 span = spread > 0 ? ((16.F * weighted) - (weights * sum)) / spread : glm::vec4(0);
    const glm::vec4 start = (sum - (weights * span)) / 16.F;
    return {start, start + span};
}

template <int last_step, class Snap>
Line fit_line(const Texels& texels, const Snap& snap) {
    const Line first = place_on_line<last_step>(texels, principal_ends(texels), snap);
    Line line =
        first.error() == 0 ? first : place_on_line<last_step>(texels, refined_ends<last_step>(texels, first), snap);
    line = line.error() < first.error() ? line : first;
    // The format leaves out the top bit of the first texel's step.
    if (line.steps[0] > last_step / 2) {
        std::swap(line.ends[0], line.ends[1]);
        for (int& step : line.steps) {
            step = last_step - step;
        }
    }
    return line;
}

/// 128 bits, filled from the lowest.
class Block {
public:
    explicit Block(unsigned mode) { put(1U << mode, mode + 1); }

    void put(std::uint64_t value, unsigned bits) {
        words_[used_ / 64] |= value << (used_ % 64);
        if (used_ < 64 && used_ + bits > 64) {
            words_[1] |= value >> (64 - used_);
        }
        used_ += bits;
    }

    /// The top bits of one channel of each end.
    void put_ends(const Line& line, int channel, unsigned bits) {
        for (const glm::vec4& end : line.ends) {
            put(static_cast<unsigned>(end[channel]) >> (8 - bits), bits);
        }
    }

    void put_steps(const Line& line, unsigned bits) {
        for (std::size_t index = 0; index < line.steps.size(); ++index) {
            put(static_cast<unsigned>(line.steps[index]), index == 0 ? bits - 1 : bits);
        }
    }

    void store(std::byte* bytes) const {
        static_assert(std::endian::native == std::endian::little);
        std::memcpy(bytes, words_.data(), sizeof(words_));
    }

private:
    std::array<std::uint64_t, 2> words_{};
    unsigned used_ = 0;
};

/// In mode 6, an end's channels share their lowest bit. Alpha decides it where it is 0 or 255, to stay exact.
glm::vec4 snap_to_shared_bit(const glm::vec4& end) {
    const glm::vec4 even = glm::min(rounded(end / 2.F) * 2.F, 254.F);
    const glm::vec4 odd = (glm::vec4(glm::ivec4(end / 2.F)) * 2.F) + 1.F;
    if (end.a > 254.5F || end.a < 0.5F) {
        return end.a > 1 ? odd : even;
    }
    return glm::dot(odd - end, odd - end) < glm::dot(even - end, even - end) ? odd : even;
}

/// In mode 5, a colour has 7 bits, of which the top one is repeated as the eighth.
glm::vec4 snap_to_seven_bits(const glm::vec4& end) {
    const glm::ivec4 stored(rounded(end * (127.F / 255)));
    return {(stored * 2) + (stored / 64)};
}

Block pack_mode_6(const Line& line) {
    Block block(6);
    for (int channel = 0; channel < 4; ++channel) {
        block.put_ends(line, channel, 7);
    }
    for (const glm::vec4& end : line.ends) {
        block.put(static_cast<unsigned>(end.a) & 1U, 1);
    }
    block.put_steps(line, 4);
    return block;
}

/// The `lone` channel has traded places with alpha.
Block pack_mode_5(const Line& three, const Line& one, int lone) {
    Block block(5);
    block.put(static_cast<unsigned>(lone + 1) % 4, 2);
    for (int channel = 0; channel < alpha; ++channel) {
        block.put_ends(three, channel, 7);
    }
    block.put_ends(one, alpha, 8);
    block.put_steps(three, 2);
    block.put_steps(one, 2);
    return block;
}

Block encode(const Texels& texels) {
    // Just under what one channel that is 1 off throughout would give, so that black stays black.
    constexpr float good_enough = 15;
    const Line joint = fit_line<15>(texels, snap_to_shared_bit);
    if (joint.error() <= good_enough) {
        return pack_mode_6(joint);
    }
    const bool alpha_varies = std::ranges::any_of(texels, [&](const glm::vec4& it) { return it.a != texels[0].a; });
    int lone = alpha;
    for (int channel = 0; channel < alpha && !alpha_varies; ++channel) {
        lone = joint.errors[channel] > joint.errors[lone] ? channel : lone;
    }
    Texels others = texels;
    Texels alone{};
    for (std::size_t index = 0; index < texels.size(); ++index) {
        std::swap(others[index][lone], others[index].a);
        std::swap(others[index].a, alone[index].a);
    }
    const Line three = fit_line<3>(others, snap_to_seven_bits);
    if (three.error() >= joint.error()) {
        return pack_mode_6(joint);
    }
    const Line one = fit_line<3>(alone, rounded);
    return three.error() + one.error() < joint.error() ? pack_mode_5(three, one, lone) : pack_mode_6(joint);
}

/// Past the image's edge, its last texels repeat.
Texels gather(const Image& image, int left, int top) {
    Texels texels;
    for (int index = 0; index < 16; ++index) {
        texels[index] = image.at(std::min(left + (index % 4), image.size.width - 1),
                                 std::min(top + (index / 4), image.size.height - 1));
    }
    return texels;
}

} // namespace

void append_bc7(const Image& image, Jobs& jobs, std::vector<std::byte>& blocks) {
    const std::size_t start = blocks.size();
    const std::size_t row_bytes = bc7_bytes({image.size.width, 1});
    blocks.resize(start + bc7_bytes(image.size));
    jobs.parallel_for(bc7_bytes(image.size) / row_bytes, [&](std::size_t row) {
        for (int left = 0; left < image.size.width; left += 4) {
            const std::size_t offset = start + (row * row_bytes) + bc7_bytes({left, 1});
            encode(gather(image, left, static_cast<int>(row) * 4)).store(&blocks[offset]);
        }
    });
}

} // namespace gloam::detail
