#include "editor/brush_tool.h"

#include "editor/edits.h"
#include "editor/things.h"

#include <gloam/terrain.h>

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::editor {
namespace {

/// At full strength the ground rises by this share of the radius in a second.
constexpr float rise_rate = 1.2F;
/// At full strength paint, smoothing and flattening go 63% of their way in this time.
constexpr float blend_seconds = 0.08F;
/// A click counts as this long, and no frame for longer.
constexpr float longest_dab = 0.1F;
/// For each square metre. They grow only where they are painted, so one dab should plant some.
constexpr double painted_tree_density = 0.1;
constexpr int most_dabs = 16;
constexpr int most_paint_samples = 1025;

/// The name of the grid that a link leads to. If it leads nowhere, one is added that covers the terrain.
std::string grid_at(Workbench& bench, Id id, const Place& link, const HeightField& field, const Json& start) {
    if (const Json* name = find_at(*bench.document().find(id), link);
        name != nullptr && name->is_string() && !level::is_blank(*name)) {
        return name->get<std::string>();
    }
    const glm::ivec2 cells = field.data().size - 1;
    const int longest = std::max(cells.x, cells.y);
    const double fineness = longest * 2 < most_paint_samples ? 2 : 1;
    std::string name = unused_name(bench, "grids", link.parent_pointer().back() + " paint");
    Json entry{{"kind", "paint"},
               {"columns", (cells.x * fineness) + 1},
               {"rows", (cells.y * fineness) + 1},
               {"spacing", field.data().spacing / fineness}};
    entry.update(start);
    bench.level().set_in_header(Place("/grids") / name, entry);
    bench.level().set(id, link, name);
    return name;
}

/// The selected one that grows on this terrain, or else the first. `no_id` if there is none.
Id find_growth(Workbench& bench, Id terrain, const std::string& key) {
    Id first = no_id;
    for (const Id id : bench.catalog().matching('\n' + key + '\n')) {
        Id ground = id;
        while (ground != no_id && !bench.catalog().terrains().contains(ground)) {
            ground = bench.document().parent(ground);
        }
        if (ground == terrain && bench.document().find(id)->contains(key) &&
            (first == no_id || bench.selection().contains(id))) {
            first = id;
        }
    }
    return first;
}

void draw_ring(const Entity& terrain, const glm::vec2& center, double radius, Ink ink, float opacity, Sketch& sketch) {
    const HeightField field = terrain.get<Terrain>().value_or(Terrain{}).height_field;
    std::vector<glm::dvec3> points = ellipse_points({center.x, 0, center.y}, {radius, 0, 0}, {0, 0, radius}, 64);
    for (std::size_t index = 0; index < points.size(); ++index) {
        glm::dvec3& point = points[index];
        point = terrain.world_matrix() * glm::dvec4(point.x, field.height_at({point.x, point.z}), point.z, 1);
        sketch.line(points[std::max<std::size_t>(index, 1) - 1], point, ink, 2, opacity);
    }
}

} // namespace

std::span<const std::string_view> choice_names(BrushMode) {
    static constexpr auto names =
        std::to_array<std::string_view>({"raise", "lower", "smooth", "flatten", "layer", "grass", "trees"});
    return names;
}

Id BrushTool::terrain(Workbench& bench) const {
    const std::set<Id>& all = bench.catalog().terrains();
    if (all.empty()) {
        return no_id;
    }
    return all.contains(terrain_) ? terrain_ : *all.begin();
}

BrushTool::Stroke BrushTool::begin(Workbench& bench, const Hit& hit, const glm::vec3& own) const {
    const Terrain ground = *hit.entity.get<Terrain>();
    Stroke stroke{ground.height_field, 0, own.y, {own.x, own.z}};
    const level::Scope& scope = bench.stage().scope();
    if (mode == BrushMode::layer) {
        const int layers = static_cast<int>(ground.layers.size());
        const PaintMap map = scope.paint_map(
            grid_at(bench, hit.id, Place("/terrain/paint"), ground.height_field, {{"channels", max_paint_channels}}));
        if (layer >= std::min(layers, map.data().channels)) {
            throw Error(layer >= layers ? "the terrain has no such layer: add it in the inspector"
                                        : "the terrain's paint grid has no channel for that layer");
        }
        stroke.grid = map;
        stroke.channel = layer;
    } else if (!sculpts()) {
        const std::string key = mode == BrushMode::grass ? "grass" : "scatter";
        Id id = find_growth(bench, hit.id, key);
        const bool is_new = id == no_id;
        if (is_new) {
            Json record = thing_of_kind(key).record;
            record["parent"] = hit.id;
            if (mode == BrushMode::trees) {
                record[key]["density"] = painted_tree_density;
            }
            id = bench.level().add(std::move(record));
        }
        const Json channel = bench.document().find(id)->at(key).value("density_channel", Json(0));
        stroke.channel = channel.is_number_integer() ? channel.get<int>() : 0;
        stroke.grid = scope.paint_map(grid_at(bench, id, Place() / key / grid_key_of(key), ground.height_field,
                                              {{"channels", stroke.channel + 1}, {"fill", is_new ? 0 : 1}}));
    }
    return stroke;
}

void BrushTool::dab(Workbench& bench, const Pointer& pointer, const glm::vec2& center, float seconds) {
    Brush blend = brush;
    blend.center = center;
    blend.strength = 1 - std::exp(-brush.strength * seconds / blend_seconds);
    bench.level().keep(stroke_->grid, std::visit([&](const auto& grid) { return grid.reach(blend); }, stroke_->grid));
    if (auto* map = std::get_if<PaintMap>(&stroke_->grid)) {
        if (mode != BrushMode::layer) {
            map->paint(blend, pointer.control ? 0 : 1, stroke_->channel);
        } else {
            pointer.control ? map->erase(blend) : map->cover(blend, stroke_->channel);
        }
        return;
    }
    auto& field = std::get<HeightField>(stroke_->grid);
    if (mode == BrushMode::smooth || pointer.shift) {
        field.smooth(blend);
    } else if (mode == BrushMode::flatten) {
        field.flatten(blend, stroke_->height);
    } else {
        blend.strength = brush.strength;
        field.raise(blend,
                    ((mode == BrushMode::raise) != pointer.control ? rise_rate : -rise_rate) * brush.radius * seconds);
    }
}

void BrushTool::update(Workbench& bench, const Pointer& pointer, Sketch& sketch) {
    if (stroke_ && !pointer.held) {
        stroke_.reset();
        bench.finish();
    }
    const Catalog& catalog = bench.catalog();
    const std::optional hit = catalog.cast(sketch.view().ray(pointer.pixel), [&](Id id) {
        return stroke_ ? id == terrain_ : pointer.is_over && catalog.terrains().contains(id);
    });
    if (!hit || !hit->entity.get<Terrain>()) {
        return;
    }
    terrain_ = hit->id;
    const glm::vec3 own = glm::inverse(hit->entity.world_matrix()) * glm::dvec4(hit->point, 1);
    const glm::vec2 center(own.x, own.z);
    const Ink ink = pointer.control ? Ink::danger : Ink::active;
    draw_ring(hit->entity, center, brush.radius, ink, 1, sketch);
    draw_ring(hit->entity, center, brush.radius * brush.hardness, ink, 0.4F, sketch);
    if (!pointer.pressed && !stroke_) {
        return;
    }
    bench.edit(sculpts() ? "Sculpt" : "Paint", [&] {
        const float seconds = stroke_ ? std::min(static_cast<float>(pointer.seconds), longest_dab) : longest_dab;
        if (!stroke_) {
            stroke_ = begin(bench, *hit, own);
        }
        const glm::vec2 from = std::exchange(stroke_->last, center);
        const float count =
            std::clamp(std::ceil(glm::distance(from, center) / (brush.radius / 4)), 1.0F, float{most_dabs});
        for (int index = 1; index <= static_cast<int>(count); ++index) {
            // A quick sweep still leaves its mark.
            dab(bench, pointer, glm::mix(from, center, static_cast<float>(index) / count),
                count > 1 ? std::max(seconds / count, longest_dab / 4) : seconds);
        }
    });
}

void BrushTool::cancel(Workbench& bench) {
    if (std::exchange(stroke_, {})) {
        bench.cancel();
    }
}

} // namespace gloam::editor
