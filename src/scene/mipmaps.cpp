#include "scene/mipmaps.h"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace gloam::detail {
namespace {

/// From 8-bit codes to linear values and back.
class Encoding {
public:
    explicit Encoding(bool is_srgb) {
        const auto to_linear = [&](double code) {
            const double value = code / 255;
            if (!is_srgb) {
                return value * steps;
            }
            return (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4)) * steps;
        };
        for (int code = 0; code < 256; ++code) {
            linear_.push_back(static_cast<float>(to_linear(code)));
            codes_.resize(static_cast<std::size_t>(to_linear(code + 0.5)), static_cast<std::uint8_t>(code));
        }
    }

    [[nodiscard]] float decode(std::uint8_t code) const { return linear_[code]; }
    [[nodiscard]] std::uint8_t encode(float linear) const { return codes_[static_cast<std::size_t>(linear)]; }

private:
    static constexpr double steps = 65'535;
    std::vector<float> linear_;
    std::vector<std::uint8_t> codes_;
};

/// The texels along one axis that make a texel of the next level. An odd side shares some between two.
struct Footprint {
    Footprint(int side, int index) : first(2 * index), count(std::min(side, 2 + (side % 2))) {
        const int half = side / 2;
        const auto share = [&](int parts) { return static_cast<float>(parts) / static_cast<float>(side); };
        if (count == 3) {
            weights = {share(half - index), share(half), share(index + 1)};
        } else {
            weights.fill(1 / static_cast<float>(count));
        }
    }

    int first;
    int count;
    std::array<float, 3> weights{};
};

Image halved(const Image& image, bool is_srgb, bool weighs_by_alpha) {
    static const Encoding srgb(true);
    static const Encoding plain(false);
    const Encoding& color = is_srgb ? srgb : plain;

    Image next{.size = mip_size(image.size, 1)};
    next.pixels.reserve(next.index(0, next.size.height));
    for (int y = 0; y < next.size.height; ++y) {
        const Footprint rows(image.size.height, y);
        for (int x = 0; x < next.size.width; ++x) {
            const Footprint columns(image.size.width, x);
            glm::vec4 sum(0);
            float color_weights = 0;
            for (int row = 0; row < rows.count; ++row) {
                for (int column = 0; column < columns.count; ++column) {
                    const glm::u8vec4 texel = image.at(columns.first + column, rows.first + row);
                    const float share = rows.weights[row] * columns.weights[column];
                    const float weight = weighs_by_alpha ? share * (static_cast<float>(texel.a) + 0.01F) : share;
                    sum += glm::vec4(weight * color.decode(texel.r), weight * color.decode(texel.g),
                                     weight * color.decode(texel.b), share * plain.decode(texel.a));
                    color_weights += weight;
                }
            }
            const float scale = weighs_by_alpha ? 1 / color_weights : 1;
            next.pixels.emplace_back(color.encode(sum.r * scale), color.encode(sum.g * scale),
                                     color.encode(sum.b * scale), plain.encode(sum.a));
        }
    }
    return next;
}

/// Alpha as the GPU filters it, at points that are spread evenly over the image.
std::vector<float> sample_alpha(const Image& image) {
    constexpr double plastic = 1.324717957244746;
    const glm::ivec2 size(image.size.width, image.size.height);
    std::vector<float> samples(std::clamp<std::size_t>(4 * image.pixels.size(), 1U << 10U, 1U << 15U));
    for (double index = 0; float& sample : samples) {
        const glm::dvec2 uv = glm::fract(0.5 + (index++ / glm::dvec2(plastic, plastic * plastic)));
        const glm::dvec2 place = glm::max((uv * glm::dvec2(size)) - 0.5, 0.0);
        const glm::ivec2 low(place);
        const glm::ivec2 high = glm::min(low + 1, size - 1);
        const glm::vec2 blend = glm::fract(place);
        const auto row = [&](int y) { return glm::mix<float>(image.at(low.x, y).a, image.at(high.x, y).a, blend.x); };
        sample = glm::mix(row(low.y), row(high.y), blend.y);
    }
    return samples;
}

/// Shifts and stretches alpha until that share is at the cutoff or above: Castaño, "Computing Alpha Mipmaps". Nothing
/// is clamped, so filtering does not undo it.
void fit_coverage(Image& image, float cutoff, float coverage) {
    // A pattern that has blurred to an even grey would otherwise pass everywhere or nowhere.
    constexpr int dither = 3;
    std::minstd_rand random(1); // NOLINT(bugprone-random-generator-seed): every run must make the same mipmaps
    for (glm::u8vec4& texel : image.pixels) {
        const int shift = static_cast<int>(random() % ((2 * dither) + 1)) - dither;
        texel.a += texel.a > dither && texel.a < 255 - dither ? shift : 0;
    }
    std::vector<float> samples = sample_alpha(image);
    const auto place = samples.begin() + std::lround((1 - coverage) * static_cast<float>(samples.size() - 1));
    std::ranges::nth_element(samples, place);
    const float threshold = *place;
    const auto [low, high] = std::ranges::minmax(image.pixels, {}, [](glm::u8vec4 texel) { return texel.a; });
    const float slope = std::min(cutoff / std::max(threshold - static_cast<float>(low.a), 1.0F),
                                 (255 - cutoff) / std::max(static_cast<float>(high.a) - threshold, 1.0F));
    for (glm::u8vec4& texel : image.pixels) {
        texel.a = static_cast<std::uint8_t>(std::lround(cutoff + ((static_cast<float>(texel.a) - threshold) * slope)));
    }
}

} // namespace

Image next_mip(const Image& image, bool is_srgb) {
    return halved(image, is_srgb, false);
}

std::vector<Image> cutout_mipmaps(Image top, float cutoff) {
    cutoff *= 255;
    const std::vector<float> samples = sample_alpha(top);
    const float coverage = static_cast<float>(std::ranges::count_if(samples, [=](float it) { return it >= cutoff; })) /
                           static_cast<float>(samples.size());
    std::vector<Image> levels;
    levels.push_back(std::move(top));
    while (levels.back().size != Size{1, 1}) {
        levels.push_back(halved(levels.back(), true, true));
    }
    for (std::size_t level = 1; level < levels.size() && coverage > 0 && coverage < 1; ++level) {
        fit_coverage(levels[level], cutoff, coverage);
    }
    return levels;
}

} // namespace gloam::detail
