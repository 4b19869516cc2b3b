#pragma once

// The meshes that a level can ask for by shape and size. Their UVs are in metres, so textures keep their size.

#include <gloam/mesh.h>

#include <span>
#include <string_view>

namespace gloam::level {

/// The first five are centred on the origin. A floor has its top there, and the rest stand on it.
/// Walls and arches face +Z, stairs and ramps climb toward -Z, and a roof's ridge runs along X.
enum class Shape { box, sphere, cylinder, plane, sheet, floor, wall, doorway, window, stairs, arch, ramp, roof, cone };
std::span<const std::string_view> choice_names(Shape);

MeshData make_shape(Shape shape, const glm::vec3& size);

} // namespace gloam::level
