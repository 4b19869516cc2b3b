#pragma once

#include <gloam/geometry.h>
#include <gloam/material.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace gloam {

namespace detail {
struct MeshState;
struct Access;
} // namespace detail

/// Up to four joints for each vertex, as indices into the entity's `Skin`.
struct JointWeights {
    std::vector<glm::u16vec4> joints{};
    std::vector<glm::vec4> weights{}; ///< Not negative. A vertex's weights in all sets are scaled to sum to 1.
};

/// What a morph weight of 1 adds to each vertex.
struct MorphTarget {
    std::string name{};
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec3> tangents{};
};

/// Triangles as arrays. Each vertex array is either empty or as long as `positions`.
struct MeshData {
    std::vector<glm::vec3> positions{};        ///< Metres.
    std::vector<std::uint32_t> indices{};      ///< Three a triangle, anticlockwise. Empty takes the vertices in order.
    std::vector<glm::vec3> normals{};          ///< Empty shades each triangle flat.
    std::vector<glm::vec4> tangents{};         ///< With the bitangent's sign in w. Empty derives them from `uv0`.
    std::vector<glm::vec2> uv0{};              ///< (0, 0) is the top left corner of a texture.
    std::vector<glm::vec2> uv1{};              ///< For maps with a `uv_set` of 1.
    std::vector<glm::vec4> colors{};           ///< Linear RGBA in 0..1; multiplies the base colour.
    std::vector<JointWeights> joint_weights{}; ///< A set for each four joints that a vertex may have.
    std::vector<MorphTarget> morph_targets{};
};

/// A simpler stand-in for a mesh, with the same kinds of vertex arrays.
struct DetailLevel {
    MeshData data{};
    /// It is drawn once the camera is these many metres from the mesh's bounding sphere, times an instance's scale.
    float distance = 0;
};

/// Geometry, prepared for drawing, that instances can share. Copies refer to the same one.
class Mesh {
public:
    /// No mesh.
    Mesh() = default;
    /// Makes its own levels of detail. Throws `Error` for no triangles, an index out of range, unequal lengths, NaN or
    /// infinity.
    explicit Mesh(MeshData data);
    /// With these levels of detail, which may be none. Their distances must rise.
    Mesh(MeshData data, std::vector<DetailLevel> levels);

    explicit operator bool() const { return state_ != nullptr; }
    /// Empty, like the counts, if there is no mesh.
    [[nodiscard]] Bounds bounds() const;
    /// As given, before any were split or dropped.
    [[nodiscard]] std::size_t vertex_count() const;
    [[nodiscard]] std::size_t triangle_count() const;
    /// Of the triangles that each level of detail draws, the full mesh first.
    [[nodiscard]] std::vector<std::size_t> level_triangle_counts() const;
    /// In the order of `MeshInstance::morph_weights`.
    [[nodiscard]] std::vector<std::string> morph_target_names() const;

    bool operator==(const Mesh&) const = default;

private:
    friend detail::Access;
    explicit Mesh(std::shared_ptr<const detail::MeshState> state);
    std::shared_ptr<const detail::MeshState> state_;
};

/// The component that draws a mesh at its entity's place.
struct MeshInstance {
    Mesh mesh{};
    Material material{};
    bool casts_shadows = true;
    std::vector<float> morph_weights{}; ///< One for each of the mesh's targets. Missing ones are 0.
    glm::vec4 values{0};                ///< For its material's shader to use as it likes.

    void reflect(Fields& fields) { fields.add("casts_shadows", &casts_shadows, {.doc = "Draw it in shadow maps."}); }
};

} // namespace gloam
