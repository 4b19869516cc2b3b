#pragma once

#include "io/gltf/accessor.h"

#include <gloam/geometry.h>

#include <optional>

namespace gloam::io::gltf {

/// The places at which EXT_mesh_gpu_instancing repeats a node's mesh, relative to the node.
class Instancing {
public:
    Instancing(const Document& document, const Json& attributes);

    [[nodiscard]] std::size_t count() const { return count_.value_or(1); }
    [[nodiscard]] Transform at(std::size_t index) const;

private:
    std::optional<Accessor> read(const Document& document, const Json& reference, int width);

    std::optional<std::size_t> count_;
    std::optional<Accessor> translations_;
    std::optional<Accessor> rotations_;
    std::optional<Accessor> scales_;
};

} // namespace gloam::io::gltf
