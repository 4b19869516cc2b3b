#include "editor/build_tool.h"

#include "core/text.h"
#include "editor/edits.h"
#include "level/builtins.h"
#include "level/painter.h"
#include "level/placement.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::editor {
namespace {

constexpr double thickness = 0.2;
/// Floors lie this much above their storey, clear of the ground and of the tops of the walls below.
constexpr double floor_lift = 0.02;
constexpr double stairs_slope = 0.75;
constexpr double longest_run = 64;
constexpr std::size_t most_previewed = 300;

std::string_view name_of(Piece piece) {
    return choice_names(piece)[static_cast<std::size_t>(piece)];
}

bool is_wall(Piece piece) {
    return piece == Piece::wall || piece == Piece::doorway || piece == Piece::window;
}

std::optional<Piece> piece_in(const Json& record) {
    const Json* shape = find_at(record, Place("/mesh/shape"));
    for (const Piece piece : {Piece::floor, Piece::wall, Piece::doorway, Piece::window, Piece::stairs}) {
        if (shape != nullptr && *shape == name_of(piece)) {
            return piece;
        }
    }
    return std::nullopt;
}

/// Those of its sort that stand there.
std::vector<Id> rivals(Workbench& bench, const Catalog& catalog, Piece piece, const glm::dvec3& position,
                       double reach) {
    std::vector<Id> ids = catalog.touching({position - 0.05, position + 0.05});
    std::erase_if(ids, [&](Id id) {
        const Json* record = bench.document().find(id);
        const std::optional other = record != nullptr ? piece_in(*record) : std::nullopt;
        const glm::dvec3 apart = catalog.find(id)->origin - position;
        return !other || (*other != piece && !(is_wall(piece) && is_wall(*other))) || std::abs(apart.y) > 0.1 ||
               glm::length(apart) > reach;
    });
    return ids;
}

Id storey_group(Workbench& bench, int storey) {
    const std::string name = fmt::format("Storey {}", storey);
    for (const Id id : bench.catalog().matching('\n' + lower_case(name) + '\n')) {
        if (bench.entity(id).world_matrix() == glm::dmat4(1)) {
            return id;
        }
    }
    return bench.level().add({{"name", name}});
}

} // namespace

std::span<const std::string_view> choice_names(Piece) {
    static constexpr auto names =
        std::to_array<std::string_view>({"room", "floor", "wall", "doorway", "window", "stairs"});
    return names;
}

std::jthread BuildTool::paint_ahead(const Engine& engine) {
    const BuildTool tool;
    const std::size_t prefix = level::builtin_prefix.size();
    return level::paint_ahead(engine, {tool.wall_material.substr(prefix), tool.floor_material.substr(prefix)});
}

void BuildTool::add_walls(std::vector<Segment>& plan, Piece kind, glm::dvec2 corner, int axis, double count) const {
    corner[axis] += 0.5;
    for (int index = 0; index < count; ++index, corner[axis] += 1) {
        plan.push_back({kind, {corner.x * cell, elevation(), corner.y * cell}, axis * 90.0, {cell, height, thickness}});
    }
}

BuildTool::Segment BuildTool::stairs(const glm::dvec2& from, const glm::dvec2& to, const View& view) const {
    const glm::dvec3 away = view.axes()[2] - view.axes()[1];
    const glm::dvec2 way = glm::distance(from, to) > 0.3 ? to - from : glm::dvec2(away.x, away.z);
    const int axis = std::abs(way.x) > std::abs(way.y) ? 0 : 1;
    const double cells = std::max(std::ceil((height / stairs_slope / cell) - 1e-6), 1.0);
    glm::dvec2 climb(0);
    climb[axis] = way[axis] > 0 ? 1 : -1;
    const glm::dvec2 middle = (glm::floor(from) + 0.5 + (climb * ((cells - 1) / 2))) * cell;
    return {Piece::stairs,
            {middle.x, elevation(), middle.y},
            glm::degrees(std::atan2(0 - climb.x, -climb.y)),
            {cell, height, cells * cell}};
}

std::vector<BuildTool::Segment> BuildTool::plan(const glm::dvec2& from, const glm::dvec2& to, const View& view) const {
    if (piece == Piece::stairs) {
        return {stairs(from, to, view)};
    }
    std::vector<Segment> segments;
    const glm::dvec2 low = glm::floor(glm::min(from, to));
    const glm::dvec2 counts = glm::floor(glm::max(from, to)) - low + 1.0;
    if (is_wall(piece)) {
        // A drag runs from corner to corner, and a click takes the nearest edge.
        const bool is_drag = glm::distance(from, to) > 0.6 && glm::round(from) != glm::round(to);
        const glm::dvec2 lean = glm::abs(is_drag ? to - from : from - glm::round(from));
        const int axis = lean.x > lean.y ? 0 : 1;
        glm::dvec2 corner = glm::round(from);
        const double run = is_drag ? std::round(to[axis]) - corner[axis] : 1;
        corner[axis] = is_drag ? corner[axis] + std::min(run, 0.0) : std::floor(from[axis]);
        add_walls(segments, piece, corner, axis, std::abs(run));
        return segments;
    }
    for (int z = 0; z < counts.y; ++z) {
        for (int x = 0; x < counts.x; ++x) {
            segments.push_back({Piece::floor,
                                {(low.x + x + 0.5) * cell, elevation() + floor_lift, (low.y + z + 0.5) * cell},
                                0,
                                {cell, thickness, cell}});
        }
    }
    if (piece == Piece::room) {
        add_walls(segments, Piece::wall, low, 0, counts.x);
        add_walls(segments, Piece::wall, low + glm::dvec2(0, counts.y), 0, counts.x);
        add_walls(segments, Piece::wall, low, 1, counts.y);
        add_walls(segments, Piece::wall, low + glm::dvec2(counts.x, 0), 1, counts.y);
    }
    return segments;
}

std::optional<glm::dvec2> BuildTool::place_under(Workbench& bench, const Ray& ray) const {
    std::optional point = ray.meet({0, elevation(), 0}, {0, 1, 0});
    if (is_wall(piece)) {
        const Catalog& catalog = bench.catalog();
        const std::optional hit = catalog.cast(ray, [&](Id id) {
            return std::abs(catalog.find(id)->origin.y - elevation()) < 0.1 &&
                   is_wall(piece_in(*bench.document().find(id)).value_or(Piece::floor));
        });
        point = hit ? catalog.find(hit->id)->origin : point;
    }
    return point ? std::optional(glm::dvec2(point->x, point->z) / cell) : std::nullopt;
}

void BuildTool::build(Workbench& bench, std::span<const Segment> segments, bool erases) const {
    const Id parent = erases ? no_id : storey_group(bench, storey);
    const Catalog& catalog = bench.catalog();
    for (const Segment& segment : segments) {
        const std::vector<Id> old = rivals(bench, catalog, segment.piece, segment.position,
                                           segment.piece == Piece::stairs ? segment.size.z : cell / 4);
        // A room that is drawn beside another keeps the doors and windows between them.
        if (piece == Piece::room && !erases && !old.empty() && is_wall(segment.piece)) {
            continue;
        }
        bench.select(bench.selection().empty() || old.empty() ? bench.selection() : Selection());
        bench.level().remove(old);
        if (!erases) {
            const bool is_block = segment.piece == Piece::floor || segment.piece == Piece::wall;
            Json record{{"parent", parent},
                        {"mesh",
                         {{"shape", name_of(segment.piece)},
                          {"size", {segment.size.x, segment.size.y, segment.size.z}},
                          {"material", is_wall(segment.piece) ? wall_material : floor_material}}},
                        {"collider", is_block ? Json{{"fits", true}} : Json{{"shape", "mesh"}}}};
            level::write_placement(record, {}, {segment.position, level::rotation_from({0, segment.yaw, 0})});
            bench.level().add(std::move(record));
        }
    }
}

void BuildTool::update(Workbench& bench, const Pointer& pointer, Sketch& sketch) {
    const std::optional here =
        pointer.is_over || start_ ? place_under(bench, sketch.view().ray(pointer.pixel)) : std::nullopt;
    start_ = pointer.pressed ? here : start_;
    if (!here && !start_) {
        return;
    }
    const glm::dvec2 from = start_ ? *start_ : *here;
    end_ = glm::clamp(here.value_or(end_), from - longest_run, from + longest_run);
    const std::vector<Segment> segments = plan(from, end_, sketch.view());
    if (start_ && !pointer.held) {
        start_.reset();
        bench.step(fmt::format("{} {}", pointer.control ? "Erase" : "Build", name_of(piece)),
                   [&] { build(bench, segments, pointer.control); });
        return;
    }
    const Ink ink = pointer.control ? Ink::danger : Ink::active;
    Bounds whole;
    for (const Segment& segment : segments) {
        const glm::dmat4 matrix = Transform{segment.position, level::rotation_from({0, segment.yaw, 0})}.matrix();
        const glm::dvec3 half = segment.size / 2.0;
        const Bounds box{{-half.x, 0, -half.z}, {half.x, segment.piece == Piece::floor ? 0 : segment.size.y, half.z}};
        whole.include(box.transformed(matrix));
        if (segments.size() <= most_previewed) {
            // A floor lies, a wall stands, and stairs slope.
            const double depth = is_wall(segment.piece) ? 0 : half.z;
            const auto at = [&](double x, double y, double z) { return glm::dvec3(matrix * glm::dvec4(x, y, z, 1)); };
            sketch.fill({at(-half.x, 0, depth), at(half.x, 0, depth), at(half.x, box.max.y, -depth),
                         at(-half.x, box.max.y, -depth)},
                        ink, 0.22F);
        }
    }
    sketch.box(whole, glm::dmat4(1), ink);
    if (start_) {
        sketch.readout = fmt::format("{:.0f} × {:.0f} m", whole.size().x, whole.size().z);
    }
}

} // namespace gloam::editor
