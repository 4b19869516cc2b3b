#pragma once

#include <gloam/image.h>

#include <algorithm>
#include <vector>

namespace gloam::detail {

/// As Vulkan has it: halved and rounded down for each level, but never to nothing.
constexpr Size mip_size(Size top, int level) {
    return {std::max(top.width >> level, 1), std::max(top.height >> level, 1)};
}

/// The next mip level: each texel is the mean of the area that it covers. sRGB colours are averaged as light.
Image next_mip(const Image& image, bool is_srgb);

/// All levels of an sRGB texture that is cut out below `cutoff`, the top one first. Each keeps the same share of its
/// area, and has the colour of what is kept.
std::vector<Image> cutout_mipmaps(Image top, float cutoff);

} // namespace gloam::detail
