#pragma once

#include "render/common/records.h"

namespace gloam::render {

/// An instance's flag, above its bin: only shadow maps show it. Its voxels would bury an eye that is within it.
inline constexpr uint instance_is_unseen = max_bins << instance_bin_shift;

} // namespace gloam::render
