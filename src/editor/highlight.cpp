#include "editor/highlight.h"

#include "core/access.h"
#include "level/kinds.h"
#include "scene/mesh_state.h"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <tuple>

namespace gloam::editor {
namespace {

constexpr std::size_t most_shown = 400;
constexpr std::size_t most_with_reach = 16;
constexpr std::size_t most_kept_meshes = 2000;
constexpr std::ptrdiff_t edges_in_a_frame = 60'000;
/// Finding a triangle's edges takes as long as testing this many.
constexpr std::ptrdiff_t triangle_cost = 15;
constexpr std::size_t most_strokes = 8000;
/// An outline uses the finest level of detail with no more.
constexpr std::uint32_t most_meshlets = 32;
constexpr float crease_cosine = 0.5F;

struct Side {
    std::array<float, 6> ends;
    glm::vec3 normal;
};

std::vector<Side> sides_of(const detail::MeshState& mesh, const detail::LevelRange& range) {
    std::vector<Side> sides;
    for (const detail::MeshletRange& meshlet :
         std::span(mesh.meshlets).subspan(range.first_meshlet, range.meshlet_count)) {
        for (const std::uint32_t corners :
             std::span(mesh.meshlet_triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            const auto corner = [&](unsigned index) {
                return mesh
                    .positions[mesh.meshlet_vertices[meshlet.first_vertex + ((corners >> (8 * (index % 3))) & 0xffU)]];
            };
            const glm::vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            for (unsigned index = 0; index < 3; ++index) {
                const glm::vec3 a = corner(index);
                const glm::vec3 b = corner(index + 1);
                sides.push_back(
                    {std::min(std::array{a.x, a.y, a.z, b.x, b.y, b.z}, std::array{b.x, b.y, b.z, a.x, a.y, a.z}),
                     normal});
            }
        }
    }
    std::ranges::sort(sides, {}, &Side::ends);
    return sides;
}

double number_in(const Json& component, std::string_view key) {
    const Json* value = level::member(component, key);
    return value != nullptr && value->is_number() ? value->get<double>() : 0;
}

glm::dvec3 vector_in(const Json& component, std::string_view key) {
    const Json* value = level::member(component, key);
    return value != nullptr && value->is_array() && value->size() == 3 && (*value)[0].is_number()
               ? glm::dvec3((*value)[0].get<double>(), (*value)[1].get<double>(), (*value)[2].get<double>())
               : glm::dvec3(0);
}

void draw_capsule(const glm::dmat4& matrix, const glm::dvec3& center, double radius, double height, Sketch& sketch) {
    const glm::dmat3 axes = glm::dmat3(matrix) * radius;
    const glm::dvec3 middle = matrix * glm::dvec4(center, 1);
    const glm::dvec3 half = matrix[1] * std::max((height / 2) - radius, 0.0);
    for (const glm::dvec3& end : {middle - half, middle + half}) {
        for (int axis = 0; axis < 3; ++axis) {
            sketch.ellipse(end, axes[axis], axes[(axis + 1) % 3], Ink::lit, 0.5F);
        }
    }
    for (const glm::dvec3& side : {axes[0], -axes[0], axes[2], -axes[2]}) {
        sketch.line(middle - half + side, middle + half + side, Ink::lit, 1.3F, 0.5F);
    }
}

void draw_beam(const Json& light, const glm::dmat4& matrix, Sketch& sketch) {
    const glm::dvec3 origin = matrix[3];
    const glm::dvec3 way = glm::normalize(glm::dmat3(matrix) * vector_in(light, "direction"));
    const double length =
        number_in(light, "range") > 0 ? number_in(light, "range") : 150 * sketch.view().metres_per_pixel(origin);
    const double angle = glm::radians(number_in(light, "outer_angle"));
    const glm::dvec3 first =
        glm::normalize(glm::cross(way, std::abs(way.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0))) *
        (length * std::sin(angle));
    const glm::dvec3 end = origin + (way * (length * std::cos(angle)));
    sketch.ellipse(end, first, glm::cross(way, first), Ink::lit);
    for (const glm::dvec3& point : ellipse_points(end, first, glm::cross(way, first), 4)) {
        sketch.line(origin, point, Ink::lit, 1.3F, 0.6F);
    }
}

/// By the names of its fields, so that it suits kinds that come later too.
void draw_reach(const Json& component, const glm::dmat4& matrix, Sketch& sketch) {
    const std::string shape = component.is_object() ? component.value("shape", "box") : "";
    const glm::dvec3 center = vector_in(component, "center");
    const glm::dvec3 half =
        (vector_in(component, "size") + glm::dvec3(number_in(component, "width"), 0, number_in(component, "length"))) /
        2.0;
    const double radius = number_in(component, "radius");
    const double height = number_in(component, "height");
    if (component.contains("direction")) {
        draw_beam(component, matrix, sketch);
    } else if (const double range = number_in(component, "range"); range > 0) {
        sketch.ellipse(matrix[3], sketch.view().axes()[0] * range, sketch.view().axes()[1] * range, Ink::lit, 0.6F);
    } else if (component.contains("fov")) {
        const double rise = std::tan(glm::radians(number_in(component, "fov")) / 2);
        const Bounds picture{{-rise * 16 / 9, -rise, -1}, {rise * 16 / 9, rise, -1}};
        sketch.box(picture, matrix, Ink::lit);
        for (const glm::dvec3& sign : {glm::dvec3(1, 1, 1), {-1, 1, 1}, {1, -1, 1}, {-1, -1, 1}}) {
            sketch.line(matrix[3], matrix * glm::dvec4(picture.max * sign, 1), Ink::lit);
        }
    } else if (component.contains("walk_speed")) {
        draw_capsule(matrix, {0, height / 2, 0}, radius, height, sketch);
    } else if (radius > 0 && (shape == "sphere" || shape == "capsule")) {
        draw_capsule(matrix, center, radius, shape == "sphere" ? 0 : height, sketch);
    } else if (half.z > 0 && (shape == "box" || shape == "sphere")) {
        sketch.box({center - half, center + half}, matrix, Ink::lit);
    }
}

void draw_reaches(const Json& record, const Entity& entity, Sketch& sketch) {
    for (const level::Kind& kind : level::kinds()) {
        const bool is_fitted = kind.key == "collider" && record.contains("mesh");
        const bool is_implied = kind.key == "character" && record.contains("player");
        if ((record.contains(kind.key) || is_implied) && kind.key != "mesh" && kind.key != "cloth" && !is_fitted) {
            draw_reach(kind.get(entity), entity.world_matrix(), sketch);
        }
    }
}

} // namespace

const std::vector<Highlight::Edge>* Highlight::edges_of(const Mesh& mesh) {
    const detail::MeshState* state = detail::Access::state(mesh).get();
    if (const auto found = meshes_.find(state); found != meshes_.end()) {
        return &found->second.edges;
    }
    const auto range =
        std::ranges::find_if(state->levels, [](const auto& each) { return each.meshlet_count <= most_meshlets; });
    if (range == state->levels.end()) {
        return nullptr;
    }
    const std::vector<Side> sides = sides_of(*state, *range);
    budget_ -= std::ssize(sides) * triangle_cost / 3;
    std::vector<Edge>& edges = meshes_.emplace(state, Edges{mesh, {}}).first->second.edges;
    for (auto side = sides.begin(); side != sides.end();) {
        const auto next = std::find_if(side, sides.end(), [&](const Side& other) { return other.ends != side->ends; });
        const glm::vec3 right = next - side > 1 ? std::prev(next)->normal : -side->normal;
        if (next - side <= 2 && glm::dot(side->normal, right) < 0.99999F) {
            const auto& [ax, ay, az, bx, by, bz] = side->ends;
            edges.push_back({{ax, ay, az}, {bx, by, bz}, side->normal, right});
        }
        side = next;
    }
    return &edges;
}

bool Highlight::outline(const std::vector<Entity>& parts, Ink ink, Sketch& sketch) {
    for (const Entity& part : parts) {
        const Mesh mesh = part.get<MeshInstance>().value_or(MeshInstance{}).mesh;
        if (!mesh) {
            continue;
        }
        const std::vector<Edge>* edges =
            budget_ > 0 && sketch.strokes().size() < most_strokes ? edges_of(mesh) : nullptr;
        // These are not drawn as their meshes have them.
        if (edges == nullptr || part.get<Skin>() || part.get<Cloth>()) {
            return false;
        }
        budget_ -= std::ssize(*edges);
        const glm::dmat4 matrix = part.world_matrix();
        const glm::vec3 eye = glm::inverse(matrix) * glm::dvec4(sketch.view().eye(), 1);
        for (const Edge& edge : *edges) {
            const bool shows_left = glm::dot(edge.left, eye - edge.from) > 0;
            const bool is_rim = shows_left != (glm::dot(edge.right, eye - edge.from) > 0);
            if (is_rim || (shows_left && glm::dot(edge.left, edge.right) < crease_cosine)) {
                sketch.line(matrix * glm::dvec4(edge.from, 1), matrix * glm::dvec4(edge.to, 1), ink, is_rim ? 2 : 1,
                            is_rim ? 1 : 0.6F);
            }
        }
    }
    return true;
}

void Highlight::draw(Workbench& bench, Sketch& sketch) {
    if (meshes_.size() > most_kept_meshes) {
        meshes_.clear();
    }
    budget_ = edges_in_a_frame;
    const Selection& selection = bench.selection();
    const Catalog& catalog = bench.catalog();
    if (const Entity node = selection.node().empty() ? Entity() : bench.entity(selection.active(), selection.node())) {
        sketch.box(catalog.find(selection.active())->box, glm::dmat4(1), Ink::plain, 0.12);
        outline(branch_of(node), Ink::active, sketch);
        return;
    }
    std::vector<Id> ids = selection.sample(most_shown);
    const std::size_t chosen = ids.size();
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const Catalog::Entry& entry = *catalog.find(ids[index]);
        const Ink ink = entry.id == selection.active() ? Ink::active : Ink::selected;
        if (entry.box.min != entry.box.max && sketch.view().may_show(entry.box, {0, 0}, sketch.view().size()) &&
            !outline(catalog.parts(entry.id), ink, sketch)) {
            sketch.box(entry.box, glm::dmat4(1), ink, 0.2);
        }
        if (const Entity entity = bench.entity(entry.id); entity && index < std::min(chosen, most_with_reach)) {
            draw_reaches(*bench.document().find(entry.id), entity, sketch);
        }
        const std::set<Id>& children = bench.document().children(entry.id);
        for (auto child = children.begin(); child != children.end() && ids.size() < most_shown; ++child) {
            if (!selection.contains(*child)) {
                ids.push_back(*child);
            }
        }
    }
}

} // namespace gloam::editor
