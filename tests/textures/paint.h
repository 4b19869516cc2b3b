#pragma once

#include <gloam/image.h>

namespace gloam::test {

/// An image of `color_at(x, y)`.
template <class ColorAt>
Image paint(Size size, const ColorAt& color_at) {
    Image image{.size = size};
    image.pixels.reserve(image.index(0, size.height));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.pixels.emplace_back(color_at(x, y));
        }
    }
    return image;
}

} // namespace gloam::test
