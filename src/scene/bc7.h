#pragma once

#include "core/jobs.h"

#include <gloam/image.h>

#include <cstddef>
#include <vector>

namespace gloam::detail {

/// 16 bytes for each 4x4 texels or part of them.
constexpr std::size_t bc7_bytes(Size size) {
    return static_cast<std::size_t>((size.width + 3) / 4) * static_cast<std::size_t>((size.height + 3) / 4) * 16;
}

/// Appends the image's BC7 blocks, row by row. They do not depend on the number of threads.
void append_bc7(const Image& image, Jobs& jobs, std::vector<std::byte>& blocks);

} // namespace gloam::detail
