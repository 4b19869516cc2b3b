#pragma once

#include "io/assimp/format.h"
#include "io/input.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::io::assimp {

/// What an OBJ source calls its material library.
inline constexpr std::string_view material_library_name = "model.mtl";

/// All that assimp may read.
struct Source {
    Format format = Format::obj;
    std::string model{};
    std::string material_library{}; ///< An OBJ file's MTL files, joined.
    bool from_blender = false;      ///< Which stores PBR values in the classic fields.
    std::vector<std::string> warnings{};
    std::vector<std::filesystem::path> libraries{}; ///< Those MTL files.
};

/// Brings text into the one spelling that assimp reads well, and throws `Error` for the faults that it would miss or
/// report with no place.
Source prepare_source(ByteView file, Format format, const std::filesystem::path& path);

} // namespace gloam::io::assimp
