#include "scene/cone_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace gloam::detail {
namespace {

/// Raise it with any change to what `make_cone_map` returns.
constexpr int cone_version = 1;
/// A smaller map takes less than 2 ms.
constexpr int fewest_cached_texels = 128 * 128;

using Heights = BasicImage<std::uint8_t>;

/// Where each texel holds the highest within some distance, widens that by `step` along x or y.
Heights widened(const Heights& highest, int step_x, int step_y) {
    const auto [width, height] = highest.size;
    Heights result = highest;
    for (int y = 0; y < height; ++y) {
        const int above = (y + height - (step_y % height)) % height;
        const int below = (y + step_y) % height;
        for (int x = 0; x < width; ++x) {
            result.at(x, y) = std::max({highest.at(x, y), highest.at((x + width - (step_x % width)) % width, above),
                                        highest.at((x + step_x) % width, below)});
        }
    }
    return result;
}

} // namespace

Image make_cone_map(const Image& heights) {
    Heights highest{heights.size, std::vector<std::uint8_t>(heights.pixels.size())};
    std::ranges::transform(heights.pixels, highest.pixels.begin(), [](const glm::u8vec4& pixel) { return pixel.r; });
    const int side = std::max(heights.size.width, heights.size.height);

    // Each round looks half as far again, and takes all that it finds to lie as near as it could.
    std::vector<float> widths(heights.pixels.size(), 1);
    for (int searched = 0; 2 * searched < side;) {
        const int step = std::max(searched / 2, 1);
        highest = widened(widened(highest, step, 0), 0, step);
        const float distance = static_cast<float>(searched + 1) / static_cast<float>(side);
        for (std::size_t texel = 0; texel < widths.size(); ++texel) {
            const int rise = highest.pixels[texel] - heights.pixels[texel].r;
            widths[texel] =
                rise > 0 ? std::min(widths[texel], distance * 255 / static_cast<float>(rise)) : widths[texel];
        }
        searched += step;
    }

    Image cones = heights;
    for (std::size_t texel = 0; texel < widths.size(); ++texel) {
        cones.pixels[texel].g = static_cast<std::uint8_t>(std::sqrt(widths[texel]) * 255);
    }
    return cones;
}

Image cached_cone_map(const TextureState& heights, const Cache& cache) {
    const Size size = heights.size();
    const auto make = [&] { return make_cone_map(heights.image()).pixels; };
    if (size.width * size.height < fewest_cached_texels) {
        return {size, make()};
    }
    const std::string content =
        is_large_texture(size) ? heights.digest() : digest_of({bytes_in(heights.image().pixels)});
    const std::string source = fmt::format("{} {}x{} {}", content, size.width, size.height, cone_version);
    return {size, cache.get(Cache::Kind::cones, {bytes_in(source)}, make)};
}

} // namespace gloam::detail
