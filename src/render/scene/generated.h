#pragma once

// Meshes with no stored vertices. The variants of the shaders in their bin work those out.

#include "render/scene/instance_table.h"

#include <initializer_list>
#include <memory>
#include <utility>

namespace gloam::render {

/// For a material whose bin uses the second shader of each pair in place of the first.
MaterialShader built_in_shader(std::initializer_list<std::pair<const gpu::Shader*, const gpu::Shader*>> variants);

/// An entry of `MeshRecord::meshlet_triangles`.
constexpr uint pack_triangle(uint first, uint second, uint third) {
    return first | (second << 8U) | (third << 16U);
}

/// An instance that belongs to no entity. Its owner logs its changes as a caster. The table must outlive it.
class GeneratedInstance {
public:
    GeneratedInstance(InstanceTable& table, const GeneratedMesh& mesh);
    ~GeneratedInstance();
    GeneratedInstance(const GeneratedInstance&) = delete;
    GeneratedInstance& operator=(const GeneratedInstance&) = delete;

    /// It is drawn from the first call on. `instance` has no mesh.
    void place(const MeshInstance& instance, const glm::dmat4& matrix);

private:
    InstanceTable* table_;
    uint key_;
    std::shared_ptr<MeshAsset> mesh_;
};

} // namespace gloam::render
