#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace gloam::io::assimp {

enum class Format { fbx, obj, collada, ply, stl };

inline constexpr std::array formats{Format::fbx, Format::obj, Format::collada, Format::ply, Format::stl};

inline std::string_view name_of(Format format) {
    return std::array{"FBX", "OBJ", "Collada", "PLY", "STL"}[static_cast<std::size_t>(format)];
}

inline std::string_view extension_of(Format format) {
    return std::array{".fbx", ".obj", ".dae", ".ply", ".stl"}[static_cast<std::size_t>(format)];
}

} // namespace gloam::io::assimp
