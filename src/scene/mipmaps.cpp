#include "scene/mipmaps.h"

#include <glm/vec4.hpp>

#include <array>
#include <cmath>
#include <cstdint>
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

} // namespace

Image next_mip(const Image& image, bool is_srgb) {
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
            for (int row = 0; row < rows.count; ++row) {
                for (int column = 0; column < columns.count; ++column) {
                    const glm::u8vec4 texel = image.at(columns.first + column, rows.first + row);
                    sum += rows.weights[row] * columns.weights[column] *
                           glm::vec4(color.decode(texel.r), color.decode(texel.g), color.decode(texel.b),
                                     plain.decode(texel.a));
                }
            }
            next.pixels.emplace_back(color.encode(sum.r), color.encode(sum.g), color.encode(sum.b),
                                     plain.encode(sum.a));
        }
    }
    return next;
}

} // namespace gloam::detail
