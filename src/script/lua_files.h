#pragma once

#include "core/embedded.h"

namespace gloam::script {

/// Those of this folder.
extern const std::span<const EmbeddedFile> lua_files;

} // namespace gloam::script
