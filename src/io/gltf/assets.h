#pragma once

#include "io/gltf/images.h"
#include "io/gltf/materials.h"
#include "io/gltf/primitive.h"

#include <gloam/mesh.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam::io::gltf {

/// The geometry, materials and images that a scene uses, each made once. They are all requested, and so checked
/// against the limits, before any is built.
class Assets {
public:
    /// `variant` is an index of KHR_materials_variants.
    Assets(const Document& document, std::optional<std::size_t> variant, Warnings& warnings);

    /// Counts one more use of the mesh that `reference` is the index of, and returns that index.
    std::size_t request_mesh(const Json& reference);
    void build(Jobs& jobs);
    /// The primitives of a mesh, once built.
    [[nodiscard]] std::vector<MeshInstance> instances(std::size_t mesh) const;

private:
    struct Part {
        std::size_t primitive;
        std::size_t material;
    };

    std::vector<Part> read_parts(const Json& mesh);
    std::size_t request_material(const Json& reference);

    const Document* document_;
    std::optional<std::size_t> variant_;
    Warnings* warnings_;
    Images images_;
    std::map<std::size_t, std::vector<Part>> parts_by_mesh_;
    std::size_t instance_count_ = 0;
    std::size_t triangle_count_ = 0;

    std::map<std::string, std::size_t> primitives_by_key_;
    std::vector<Primitive> primitives_;
    std::vector<Mesh> meshes_; ///< One for each primitive.

    std::map<std::optional<std::size_t>, std::size_t> drafts_by_index_;
    std::vector<MaterialDraft> drafts_;
    std::vector<Material> materials_; ///< One for each draft.
};

} // namespace gloam::io::gltf
