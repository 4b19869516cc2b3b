#include "scene/image_check.h"

#include <gloam/error.h>

#include <fmt/format.h>

namespace gloam::detail {

Size checked_image_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1 || width > max_image_side || height > max_image_side) {
        throw Error(fmt::format("the image is {}x{} pixels, but each side must be from 1 to {}", width, height,
                                max_image_side));
    }
    return {.width = static_cast<int>(width), .height = static_cast<int>(height)};
}

void check_image(Size size, std::size_t pixel_count) {
    checked_image_size(size.width, size.height);
    const std::size_t expected = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    if (pixel_count != expected) {
        throw Error(
            fmt::format("a {}x{} image needs {} pixels, not {}", size.width, size.height, expected, pixel_count));
    }
}

} // namespace gloam::detail
