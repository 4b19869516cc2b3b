#pragma once

#include "io/gltf/budget.h"
#include "io/gltf/images.h"
#include "io/gltf/materials.h"
#include "io/gltf/primitive.h"

#include <gloam/mesh.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam::io::gltf {

struct MeshSummary {
    std::size_t primitive_count = 0;
    std::size_t target_count = 0;
    bool has_joints = false;
};

/// The geometry, materials and images that a scene uses, each made once. They are all requested, and so checked
/// against the limits, before any is built.
class Assets {
public:
    /// `variant` is an index of KHR_materials_variants.
    Assets(const Document& document, std::optional<std::size_t> variant, Warnings& warnings);

    /// The mesh that `reference` is the index of.
    MeshSummary request_mesh(const Json& reference);
    void build(Jobs& jobs, const Cache& cache);
    /// The primitives of a mesh, once built.
    [[nodiscard]] std::vector<MeshInstance> instances(std::size_t mesh, const std::vector<float>& morph_weights) const;

private:
    struct Part {
        std::size_t primitive;
        std::size_t material;
    };

    struct MeshDraft {
        MeshSummary summary{};
        std::vector<Part> parts{};
    };

    MeshDraft read_mesh(const Json& mesh);
    std::size_t request_material(const Json& reference, bool is_unlit);

    const Document* document_;
    std::optional<std::size_t> variant_;
    Warnings* warnings_;
    Images images_;
    std::map<std::size_t, MeshDraft> mesh_drafts_;
    Budget triangle_budget_{std::uint64_t{1} << 28U, "triangles"};
    Budget deformation_budget_{max_deformation_size, "morph offsets and joint weights"};

    std::map<std::string, std::size_t> primitives_by_key_;
    std::vector<Primitive> primitives_;
    std::vector<Mesh> meshes_; ///< One for each primitive.

    std::map<std::pair<std::optional<std::size_t>, bool>, std::size_t> drafts_by_index_; ///< And by being made unlit.
    std::vector<MaterialDraft> drafts_;
    std::vector<Material> materials_; ///< One for each draft.
};

} // namespace gloam::io::gltf
