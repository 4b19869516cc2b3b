#include "io/gltf/primitive.h"

#include "scene/tangent_space.h"

#include <gloam/mesh.h>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace gloam::io::gltf {
namespace {

/// The vertices to read, with `indices` renumbered to match. Some exporters give all primitives one great vertex
/// array, and reading the whole of it for each would be quadratic.
std::vector<std::uint32_t> select_vertices(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    std::vector<std::uint32_t> vertices;
    if (vertex_count <= indices.size()) {
        vertices.resize(vertex_count);
        std::iota(vertices.begin(), vertices.end(), 0U);
        return vertices;
    }
    vertices = indices;
    std::ranges::sort(vertices);
    vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
    for (std::uint32_t& index : indices) {
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(vertices, index) - vertices.begin());
    }
    return vertices;
}

template <class Vector>
std::vector<Vector> gather(const Accessor& accessor, const std::vector<std::uint32_t>& vertices) {
    std::vector<Vector> values(vertices.size());
    std::ranges::transform(vertices, values.begin(),
                           [&](std::uint32_t vertex) { return Vector(accessor.vector_at(vertex)); });
    return values;
}

template <class Vector>
std::vector<Vector> gather(const std::optional<Accessor>& accessor, const std::vector<std::uint32_t>& vertices) {
    return accessor ? gather<Vector>(*accessor, vertices) : std::vector<Vector>();
}

/// Left to itself, a mesh derives them from its first UV set.
void generate_tangents_from_uv1(MeshData& data) {
    std::swap(data.uv0, data.uv1);
    detail::repair_normals(data);
    detail::generate_tangents(data);
    std::swap(data.uv0, data.uv1);
}

} // namespace

std::optional<Primitive> Primitive::read(const Document& document, const Json& json, const UvLayout& uvs,
                                         Warnings& warnings) {
    const std::uint64_t mode = json["mode"].whole_or(static_cast<std::uint64_t>(Mode::triangles));
    if (mode > static_cast<std::uint64_t>(Mode::fan)) {
        json["mode"].fail(fmt::format("{} is not a primitive mode", mode));
    }
    if (mode < static_cast<std::uint64_t>(Mode::triangles)) {
        warnings.add_once(json, "points and lines are not drawn");
        return std::nullopt;
    }
    if (!json["attributes"]["POSITION"]) {
        warnings.add(json, "has no POSITION and is not drawn");
        return std::nullopt;
    }
    Primitive primitive(document, json, static_cast<Mode>(mode), uvs);
    if (primitive.triangle_count() == 0) {
        warnings.add(json, "has no triangles");
        return std::nullopt;
    }
    return primitive;
}

Primitive::Primitive(const Document& document, Json json, Mode mode, const UvLayout& uvs)
    : json_(std::move(json)), mode_(mode), positions_(document, json_["attributes"]["POSITION"], 3, 3),
      normals_(attribute(document, "NORMAL", 3, 3)), tangents_(attribute(document, "TANGENT", 4, 4)),
      uv0_(attribute(document, fmt::format("TEXCOORD_{}", uvs.sets[0]), 2, 2)),
      uv1_(attribute(document, fmt::format("TEXCOORD_{}", uvs.sets[1]), 2, 2)),
      colors_(attribute(document, "COLOR_0", 3, 4)),
      tangents_from_uv1_(normals_ && uv1_ && !tangents_ && uvs.tangents_from_uv1) {
    if (const Json indices = json_["indices"]) {
        indices_.emplace(document, indices, 1, 1);
        if (!indices_->is_unsigned()) {
            indices.fail("indices must be unsigned integers");
        }
    }
    if (mode_ == Mode::triangles && index_count() % 3 != 0) {
        const Accessor& counted = indices_ ? *indices_ : positions_;
        counted.reference().fail(fmt::format("{} corners do not make whole triangles", index_count()));
    }
}

std::optional<Accessor> Primitive::attribute(const Document& document, std::string_view name, int min_width,
                                             int max_width) const {
    const Json reference = json_["attributes"][name];
    if (!reference) {
        return std::nullopt;
    }
    Accessor accessor(document, reference, min_width, max_width);
    if (accessor.count() != positions_.count()) {
        reference.fail(fmt::format("has {} elements, but POSITION has {}", accessor.count(), positions_.count()));
    }
    return accessor;
}

std::string Primitive::key() const {
    std::string key =
        fmt::format("{} {} {}", static_cast<int>(mode_), tangents_from_uv1_, positions_.reference().whole());
    for (const auto* accessor : {&normals_, &tangents_, &uv0_, &uv1_, &colors_, &indices_}) {
        key += *accessor ? fmt::format(" {}", (*accessor)->reference().whole()) : " -";
    }
    return key;
}

std::size_t Primitive::triangle_count() const {
    return mode_ == Mode::triangles ? index_count() / 3 : std::max<std::size_t>(index_count(), 2) - 2;
}

std::uint32_t Primitive::index_at(std::size_t position) const {
    if (!indices_) {
        return static_cast<std::uint32_t>(position);
    }
    const std::uint32_t index = indices_->integer_at(position);
    if (index >= positions_.count()) {
        indices_->reference().fail(fmt::format("index {} is out of range for {} vertices", index, positions_.count()));
    }
    return index;
}

std::vector<std::uint32_t> Primitive::triangle_list() const {
    std::vector<std::uint32_t> list;
    list.reserve(3 * triangle_count());
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t position : {a, b, c}) {
            list.push_back(index_at(position));
        }
    };
    for (std::size_t triangle = 0; triangle < triangle_count(); ++triangle) {
        switch (mode_) {
        case Mode::triangles:
            add(3 * triangle, (3 * triangle) + 1, (3 * triangle) + 2);
            break;
        case Mode::strip:
            add(triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2));
            break;
        case Mode::fan:
            add(triangle + 1, triangle + 2, 0);
            break;
        }
    }
    return list;
}

Mesh Primitive::build() const {
    std::vector<std::uint32_t> indices = triangle_list();
    const std::vector<std::uint32_t> vertices = select_vertices(indices, positions_.count());
    MeshData data{.positions = gather<glm::vec3>(positions_, vertices),
                  .indices = std::move(indices),
                  .normals = gather<glm::vec3>(normals_, vertices),
                  .tangents = gather<glm::vec4>(tangents_, vertices),
                  .uv0 = gather<glm::vec2>(uv0_, vertices),
                  .uv1 = gather<glm::vec2>(uv1_, vertices),
                  .colors = gather<glm::vec4>(colors_, vertices)};
    if (tangents_from_uv1_) {
        generate_tangents_from_uv1(data);
    }
    return at_place(json_.place(), [&] { return Mesh(std::move(data)); });
}

} // namespace gloam::io::gltf
