#pragma once

#include "io/gltf/accessor.h"
#include "io/gltf/materials.h"

#include <optional>
#include <string>

namespace gloam {
class Mesh;
} // namespace gloam

namespace gloam::io::gltf {

/// The geometry of an element of `primitives`. Making one checks its layout; only `build` reads its data.
class Primitive {
public:
    /// Nothing, with a warning, if it has no triangles.
    static std::optional<Primitive> read(const Document& document, const Json& json, const UvLayout& uvs,
                                         Warnings& warnings);

    /// Equal for primitives that have the same geometry.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] std::size_t triangle_count() const;
    /// May run on any thread.
    [[nodiscard]] Mesh build() const;

private:
    enum class Mode { triangles = 4, strip = 5, fan = 6 };

    Primitive(const Document& document, Json json, Mode mode, const UvLayout& uvs);
    [[nodiscard]] std::optional<Accessor> attribute(const Document& document, std::string_view name, int min_width,
                                                    int max_width) const;
    [[nodiscard]] std::size_t index_count() const { return indices_ ? indices_->count() : positions_.count(); }
    [[nodiscard]] std::uint32_t index_at(std::size_t position) const;
    [[nodiscard]] std::vector<std::uint32_t> triangle_list() const;

    Json json_;
    Mode mode_;
    Accessor positions_;
    std::optional<Accessor> normals_;
    std::optional<Accessor> tangents_;
    std::optional<Accessor> uv0_;
    std::optional<Accessor> uv1_;
    std::optional<Accessor> colors_;
    std::optional<Accessor> indices_;
    bool tangents_from_uv1_;
};

} // namespace gloam::io::gltf
