#include "io/gltf/primitive.h"

#include "io/gltf/budget.h"
#include "io/gltf/draco.h"
#include "io/gltf/solids.h"
#include "scene/mesh_cache.h"
#include "scene/tangent_space.h"

#include <gloam/mesh.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr std::uint64_t triangles_mode = 4;
constexpr std::size_t max_targets = 4096;
constexpr std::size_t max_joint_sets = 64;
constexpr std::size_t max_target_name_length = 256;

bool is_thin(const Json& primitive) {
    return primitive["mode"].whole_or(triangles_mode) < triangles_mode;
}

std::string numbered(std::string_view name, std::uint64_t set) {
    return fmt::format("{}_{}", name, set);
}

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

/// Empty if there is no such attribute.
template <class Vector>
std::vector<Vector> gather(const std::map<std::string, Accessor>& attributes, const std::string& name,
                           const std::vector<std::uint32_t>& vertices) {
    const auto attribute = attributes.find(name);
    return attribute != attributes.end() ? gather<Vector>(attribute->second, vertices) : std::vector<Vector>();
}

JointWeights gather_joints(const Accessor& joints, const Accessor& weights,
                           const std::vector<std::uint32_t>& vertices) {
    // Weights that an exporter made sum to 1 can end a rounding error below 0.
    constexpr float least_weight = -1e-3F;
    JointWeights set;
    for (const std::uint32_t vertex : vertices) {
        const glm::vec4 indices = joints.vector_at(vertex);
        if (indices != glm::clamp(glm::floor(indices), 0.0F, 65'535.0F)) {
            joints.reference().fail(fmt::format("element {} is not four whole numbers below 65536", vertex));
        }
        const glm::vec4 shares = weights.vector_at(vertex);
        if (std::min({shares.x, shares.y, shares.z, shares.w}) < least_weight) {
            weights.reference().fail(fmt::format("element {} is negative", vertex));
        }
        set.joints.emplace_back(indices);
        set.weights.push_back(glm::max(shares, 0.0F));
    }
    return set;
}

double declared_size(const Document& document, const std::vector<Json>& primitives) {
    Bounds bounds;
    for (const Json& primitive : primitives) {
        if (const Json reference = primitive["attributes"]["POSITION"]) {
            if (const Json accessor = reference.lookup_in(document["accessors"]); accessor["min"] && accessor["max"]) {
                bounds.include(read_bound(accessor, "min"));
                bounds.include(read_bound(accessor, "max"));
            }
        }
    }
    return bounds.empty() ? 0 : glm::length(bounds.size());
}

/// Left to itself, a mesh derives them from its first UV set.
void generate_tangents_from_uv1(MeshData& data) {
    std::swap(data.uv0, data.uv1);
    detail::repair_normals(data);
    detail::generate_tangents(data);
    std::swap(data.uv0, data.uv1);
}

} // namespace

MeshTraits::MeshTraits(const Document& document, const Json& mesh) {
    const std::vector<Json> primitives = mesh["primitives"].elements();
    for (const Json& primitive : primitives) {
        const Json targets = primitive["targets"];
        if (targets.size() > max_targets) {
            targets.fail(fmt::format("{} morph targets are above the limit of {}", targets.size(), max_targets));
        }
        target_names.resize(std::max(target_names.size(), targets.size()));
    }
    // Extras may hold anything, so other shapes are no fault.
    if (const Json extras = mesh["extras"]; extras.is_object() && extras["targetNames"].is_array()) {
        const Json names = extras["targetNames"];
        for (std::size_t index = 0; index < std::min(names.size(), target_names.size()); ++index) {
            if (const Json name = names.at(index); name.is_text() && name.text().size() <= max_target_name_length) {
                target_names[index] = name.text();
            }
        }
    }
    if (std::ranges::any_of(primitives, is_thin)) {
        size = declared_size(document, primitives);
    }
}

bool is_drawn_unlit(const Json& primitive) {
    return is_thin(primitive) && !primitive["attributes"]["NORMAL"];
}

std::optional<Primitive> Primitive::read(const Document& document, const Json& json, const MeshTraits& mesh,
                                         const UvLayout& uvs, Warnings& warnings) {
    const std::uint64_t mode = json["mode"].whole_or(triangles_mode);
    if (mode > static_cast<std::uint64_t>(Mode::triangle_fan)) {
        json["mode"].fail(fmt::format("{} is not a primitive mode", mode));
    }
    if (!json["attributes"]["POSITION"]) {
        warnings.add(json, "has no POSITION and is not drawn");
        return std::nullopt;
    }
    Primitive primitive(document, json, static_cast<Mode>(mode), uvs);
    if (primitive.shape_count() == 0) {
        warnings.add(json, is_thin(json) ? "has no points or lines" : "has no triangles");
        return std::nullopt;
    }
    primitive.read_targets(document, mesh, warnings);
    primitive.mesh_size_ = is_thin(json) ? mesh.size : 0;
    return primitive;
}

Primitive::Primitive(const Document& document, Json json, Mode mode, const UvLayout& uvs)
    : json_(std::move(json)), mode_(mode), uvs_(uvs) {
    if (const Json extension = draco()) {
        if (mode_ != Mode::triangles && mode_ != Mode::triangle_strip) {
            extension.fail("only triangles and triangle strips can be compressed");
        }
        compressed_ = document.bytes_of(extension["bufferView"]);
    }
    read_attribute(document, "POSITION", 3, 3);
    const bool has_normals = read_attribute(document, "NORMAL", 3, 3);
    const bool has_tangents = read_attribute(document, "TANGENT", 4, 4);
    read_attribute(document, numbered("TEXCOORD", uvs.sets[0]), 2, 2);
    const bool has_uv1 = read_attribute(document, numbered("TEXCOORD", uvs.sets[1]), 2, 2);
    uvs_.tangents_from_uv1 = uvs.tangents_from_uv1 && has_normals && has_uv1 && !has_tangents;
    read_attribute(document, "COLOR_0", 3, 4);
    for (; read_attribute(document, numbered("JOINTS", joint_set_count_), 4, 4); ++joint_set_count_) {
        const std::string weights = numbered("WEIGHTS", joint_set_count_);
        if (joint_set_count_ == max_joint_sets) {
            json_["attributes"].fail(fmt::format("has more sets of joints than the limit of {}", max_joint_sets));
        }
        if (!read_attribute(document, weights, 4, 4)) {
            json_["attributes"][weights].fail("is missing, so the joints have no weights");
        }
    }
    read_indices(document);
}

bool Primitive::read_attribute(const Document& document, const std::string& name, int min_width, int max_width) {
    const Json reference = json_["attributes"][name];
    if (reference) {
        const auto is_compressed = static_cast<bool>(draco()["attributes"][name]);
        check_count(
            attributes_.try_emplace(name, document, reference, min_width, max_width, is_compressed).first->second);
    }
    return static_cast<bool>(reference);
}

void Primitive::read_indices(const Document& document) {
    if (const Json indices = json_["indices"]) {
        indices_.emplace(document, indices, 1, 1, compressed_.has_value());
        if (!indices_->is_unsigned()) {
            indices.fail("indices must be unsigned integers");
        }
    }
    if ((mode_ == Mode::triangles && index_count() % 3 != 0) || (mode_ == Mode::lines && index_count() % 2 != 0)) {
        const Accessor& counted = indices_ ? *indices_ : positions();
        counted.reference().fail(fmt::format("{} corners do not make whole {}", index_count(),
                                             mode_ == Mode::lines ? "lines" : "triangles"));
    }
}

void Primitive::read_targets(const Document& document, const MeshTraits& mesh, Warnings& warnings) {
    // Even checking sparse targets takes time for each of their offsets.
    Budget(max_deformation_size, "morph offsets").spend(json_["targets"], json_["targets"].size(), positions().count());
    for (const Json& json : json_["targets"].elements()) {
        Target target{.name = mesh.target_names[targets_.size()]};
        for (const char* name : {"POSITION", "NORMAL", "TANGENT"}) {
            if (json[name] && attributes_.contains(name)) {
                check_count(target.offsets.try_emplace(name, document, json[name], 3, 3).first->second);
            }
        }
        if (json["TEXCOORD_0"] || json["TEXCOORD_1"] || json["COLOR_0"]) {
            warnings.add_once(json, "morph targets do not change UVs or colours");
        }
        targets_.push_back(std::move(target));
    }
}

void Primitive::check_count(const Accessor& accessor) const {
    if (accessor.count() != positions().count()) {
        accessor.reference().fail(
            fmt::format("has {} elements, but POSITION has {}", accessor.count(), positions().count()));
    }
}

std::string Primitive::key() const {
    std::string key = fmt::format("{} {} {} {} {} {} {}", static_cast<int>(mode_), uvs_.sets[0], uvs_.sets[1],
                                  uvs_.tangents_from_uv1, mesh_size_, json_["indices"].dump(), draco().dump());
    const auto add = [&](const Attributes& attributes) {
        for (const auto& [name, accessor] : attributes) {
            key += fmt::format(" {}={}", name, accessor.reference().whole());
        }
    };
    add(attributes_);
    for (const Target& target : targets_) {
        key += fmt::format(" {}:{}", target.name.size(), target.name);
        add(target.offsets);
    }
    return key;
}

std::size_t Primitive::shape_count() const {
    const std::size_t count = index_count();
    switch (mode_) {
    case Mode::points:
        return count;
    case Mode::lines:
        return count / 2;
    case Mode::line_loop:
        return count < 2 ? 0 : count;
    case Mode::line_strip:
        return std::max<std::size_t>(count, 1) - 1;
    case Mode::triangles:
        return count / 3;
    default:
        return std::max<std::size_t>(count, 2) - 2;
    }
}

std::size_t Primitive::triangle_count() const {
    return shape_count() * (mode_ < Mode::triangles ? solid_triangle_count : 1);
}

std::size_t Primitive::deformation_size() const {
    std::size_t arrays = joint_set_count_;
    for (const Target& target : targets_) {
        arrays += target.offsets.size();
    }
    return arrays * (mode_ < Mode::triangles ? shape_count() * solid_vertex_count
                                             : std::min(positions().count(), 3 * shape_count()));
}

std::vector<std::uint32_t> Primitive::corners() const {
    const std::size_t vertex_count = positions().count();
    const std::size_t shapes = shape_count();
    std::vector<std::uint32_t> list;
    const auto add = [&](std::initializer_list<std::size_t> places) {
        for (const std::size_t place : places) {
            const std::uint32_t index = indices_ ? indices_->integer_at(place) : static_cast<std::uint32_t>(place);
            if (index >= vertex_count) {
                json_["indices"].fail(fmt::format("index {} is out of range for {} vertices", index, vertex_count));
            }
            list.push_back(index);
        }
    };
    for (std::size_t shape = 0; shape < shapes; ++shape) {
        switch (mode_) {
        case Mode::points:
            add({shape});
            break;
        case Mode::lines:
            add({2 * shape, (2 * shape) + 1});
            break;
        case Mode::line_loop:
        case Mode::line_strip:
            add({shape, (shape + 1) % index_count()});
            break;
        case Mode::triangles:
            add({3 * shape, (3 * shape) + 1, (3 * shape) + 2});
            break;
        case Mode::triangle_strip:
            add({shape, shape + 1 + (shape % 2), shape + 2 - (shape % 2)});
            break;
        case Mode::triangle_fan:
            add({shape + 1, shape + 2, 0});
            break;
        }
    }
    return list;
}

std::vector<std::uint32_t> Primitive::decompress() {
    const Json extension = draco();
    const DracoMesh mesh =
        at_place(extension.place(), [&] { return DracoMesh(*compressed_, shape_count(), positions().count()); });
    for (auto& attribute : attributes_) {
        if (const Json reference = extension["attributes"][attribute.first]) {
            const std::uint64_t id = reference.whole();
            at_place(reference.place(), [&] { mesh.fill(attribute.second, id); });
        }
    }
    // Some encoders leave the accessors' counts as they were before, which is harmless if all were compressed.
    for (const auto& [name, accessor] : attributes_) {
        check_count(accessor);
    }
    for (const Target& target : targets_) {
        for (const auto& [name, accessor] : target.offsets) {
            check_count(accessor);
        }
    }
    return at_place(extension.place(), [&] { return mesh.indices(positions().count()); });
}

void Primitive::gather_attributes(const std::vector<std::uint32_t>& vertices, MeshData& data) const {
    data.normals = gather<glm::vec3>(attributes_, "NORMAL", vertices);
    data.tangents = gather<glm::vec4>(attributes_, "TANGENT", vertices);
    data.uv0 = gather<glm::vec2>(attributes_, numbered("TEXCOORD", uvs_.sets[0]), vertices);
    data.uv1 = gather<glm::vec2>(attributes_, numbered("TEXCOORD", uvs_.sets[1]), vertices);
    data.colors = gather<glm::vec4>(attributes_, "COLOR_0", vertices);
    for (std::size_t set = 0; set < joint_set_count_; ++set) {
        data.joint_weights.push_back(
            gather_joints(attributes_.at(numbered("JOINTS", set)), attributes_.at(numbered("WEIGHTS", set)), vertices));
    }
    for (const Target& target : targets_) {
        data.morph_targets.push_back({.name = std::string(target.name),
                                      .positions = gather<glm::vec3>(target.offsets, "POSITION", vertices),
                                      .normals = gather<glm::vec3>(target.offsets, "NORMAL", vertices),
                                      .tangents = gather<glm::vec3>(target.offsets, "TANGENT", vertices)});
    }
}

Mesh Primitive::build_from(std::vector<std::uint32_t> corners, const Cache& cache) const {
    MeshData data;
    std::vector<std::uint32_t> vertices;
    if (mode_ < Mode::triangles) {
        Solids solids = (mode_ == Mode::points ? thicken_points
                                               : thicken_lines)(gather<glm::vec3>(positions(), corners), mesh_size_);
        vertices.resize(solids.sources.size());
        std::ranges::transform(solids.sources, vertices.begin(), [&](std::uint32_t source) { return corners[source]; });
        data.positions = std::move(solids.positions);
        data.indices = std::move(solids.indices);
    } else {
        vertices = select_vertices(corners, positions().count());
        data.positions = gather<glm::vec3>(positions(), vertices);
        data.indices = std::move(corners);
    }
    gather_attributes(vertices, data);
    if (uvs_.tangents_from_uv1) {
        generate_tangents_from_uv1(data);
    }
    return at_place(json_.place(), [&] { return detail::cached_mesh(std::move(data), cache); });
}

Mesh Primitive::build(const Cache& cache) const {
    if (!compressed_) {
        return build_from(corners(), cache);
    }
    Primitive plain = *this;
    return plain.build_from(plain.decompress(), cache);
}

} // namespace gloam::io::gltf
