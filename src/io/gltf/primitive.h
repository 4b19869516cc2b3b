#pragma once

#include "core/cache.h"
#include "io/gltf/accessor.h"
#include "io/gltf/materials.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam {
class Mesh;
struct MeshData;
} // namespace gloam

namespace gloam::io::gltf {

inline constexpr std::size_t max_deformation_size = std::size_t{1} << 28U;

/// What the primitives of a mesh have in common.
struct MeshTraits {
    MeshTraits(const Document& document, const Json& mesh);

    std::vector<std::string_view> target_names; ///< One for each morph target.
    double size = 0; ///< The diagonal of the box that its accessors declare, if it has points or lines.
};

/// glTF has points and lines that lack normals drawn without lighting.
bool is_drawn_unlit(const Json& primitive);

/// The geometry of an element of `primitives`. Making one checks its layout; only `build` reads its data.
class Primitive {
public:
    /// Nothing, with a warning, if there is nothing to draw.
    static std::optional<Primitive> read(const Document& document, const Json& json, const MeshTraits& mesh,
                                         const UvLayout& uvs, Warnings& warnings);

    /// Equal for primitives that have the same geometry.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] std::size_t triangle_count() const;
    /// How many vectors its joint weights and morph targets take at most.
    [[nodiscard]] std::size_t deformation_size() const;
    [[nodiscard]] std::size_t target_count() const { return targets_.size(); }
    [[nodiscard]] bool has_joints() const { return joint_set_count_ > 0; }
    /// May run on any thread.
    [[nodiscard]] Mesh build(const Cache& cache) const;

private:
    enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };
    using Attributes = std::map<std::string, Accessor>;

    struct Target {
        std::string_view name;
        Attributes offsets{};
    };

    Primitive(const Document& document, Json json, Mode mode, const UvLayout& uvs);
    bool read_attribute(const Document& document, const std::string& name, int min_width, int max_width);
    void read_indices(const Document& document);
    void read_targets(const Document& document, const MeshTraits& mesh, Warnings& warnings);
    void check_count(const Accessor& accessor) const;

    [[nodiscard]] Json draco() const { return json_["extensions"]["KHR_draco_mesh_compression"]; }
    [[nodiscard]] const Accessor& positions() const { return attributes_.at("POSITION"); }
    [[nodiscard]] std::size_t index_count() const { return indices_ ? indices_->count() : positions().count(); }
    /// Its points, lines or triangles.
    [[nodiscard]] std::size_t shape_count() const;
    /// The vertices of each of those in turn.
    [[nodiscard]] std::vector<std::uint32_t> corners() const;
    /// Fills the attributes from the Draco stream, and returns its corners.
    std::vector<std::uint32_t> decompress();
    [[nodiscard]] Mesh build_from(std::vector<std::uint32_t> corners, const Cache& cache) const;
    void gather_attributes(const std::vector<std::uint32_t>& vertices, MeshData& data) const;

    Json json_;
    Mode mode_;
    UvLayout uvs_;
    Attributes attributes_; ///< By glTF's names.
    std::size_t joint_set_count_ = 0;
    std::vector<Target> targets_;
    std::optional<Accessor> indices_;
    std::optional<ByteView> compressed_;
    double mesh_size_ = 0;
};

} // namespace gloam::io::gltf
