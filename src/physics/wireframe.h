#pragma once

#include "physics/backend.h"

#include <gloam/mesh.h>

#include <span>

namespace gloam::physics {

/// Gathers lines as thin rods, since the renderer draws only triangles.
class Wireframe {
public:
    void add_line(const glm::vec3& from, const glm::vec3& to);
    /// In its body's space.
    void add_part(const Part& part, Backend& backend);

    /// No mesh if there are no lines.
    [[nodiscard]] Mesh finish() &&;

private:
    void add_box(const glm::mat4& matrix);
    void add_capsule(const glm::mat4& matrix, float radius, float height);
    void add_grid(const glm::mat4& matrix, const HeightFieldData& data);
    void add_creases(std::span<const Triangle> triangles);

    MeshData data_;
};

} // namespace gloam::physics
