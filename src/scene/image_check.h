#pragma once

#include <gloam/image.h>

#include <cstddef>
#include <cstdint>

namespace gloam::detail {

/// Throws `Error` unless both sides are from 1 to `max_image_side`.
Size checked_image_size(std::int64_t width, std::int64_t height);

/// Throws `Error` unless `size` is allowed and has exactly `pixel_count` pixels.
void check_image(Size size, std::size_t pixel_count);

} // namespace gloam::detail
