#pragma once

#include "core/jobs.h"
#include "io/assimp/draft.h"

#include <filesystem>
#include <vector>

namespace gloam::io::assimp {

/// The draft's materials with their maps, which are found from `folder`. Warns in the draft of those left out.
std::vector<Material> build_materials(Draft& draft, const std::filesystem::path& folder, Jobs& jobs);

} // namespace gloam::io::assimp
