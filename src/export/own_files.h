#pragma once

#include "core/embedded.h"

namespace gloam::shipping {

/// Gloam's `LICENSE`.
extern const std::span<const EmbeddedFile> own_files;

} // namespace gloam::shipping
