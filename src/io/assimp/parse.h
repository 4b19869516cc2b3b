#pragma once

#include "io/assimp/draft.h"
#include "io/assimp/source.h"

namespace gloam::io::assimp {

/// Runs assimp, which a damaged file can crash. Opens no files.
Draft parse(const Source& source);

} // namespace gloam::io::assimp
