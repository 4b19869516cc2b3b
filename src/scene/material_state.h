#pragma once

#include <gloam/material.h>

#include <cstdint>

namespace gloam::detail {

struct MaterialState {
    MaterialData data;
    std::uint64_t version = 0; ///< Counts changes, so that the renderer notices them.
};

} // namespace gloam::detail
