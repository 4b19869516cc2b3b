#pragma once

#include <gloam/settings.h>

#include <array>
#include <cstddef>

namespace gloam::render {

/// The value of a setting that follows quality.
template <class T>
T by_quality(const Settings& settings, T low, T medium, T high) {
    return std::array{low, medium, high}.at(static_cast<std::size_t>(settings.quality));
}

} // namespace gloam::render
