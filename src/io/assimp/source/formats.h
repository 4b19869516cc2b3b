#pragma once

// What `prepare_source` does for each format.

#include "io/assimp/source.h"

namespace gloam::io::assimp {

void prepare_collada(std::string_view file, Source& source);
void prepare_fbx(std::string_view file, Source& source);
void prepare_obj(std::string_view file, const std::filesystem::path& path, Source& source);
void prepare_ply(std::string_view file, Source& source);
void prepare_stl(std::string_view file, Source& source);

} // namespace gloam::io::assimp
