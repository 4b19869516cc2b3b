#include "render/shadows/lamps.h"

#include "render/common/quality.h"
#include "render/raster/raster.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace gloam::render {
namespace {

int atlas_side(const Settings& settings) {
    const int wanted = settings.shadows.atlas.value_or(by_quality(settings, 2048, 4096, 4096));
    return static_cast<int>(std::bit_floor(static_cast<uint>(wanted)));
}

/// Its level of detail depends on the lamp alone, so the map outlasts the camera's moves.
RasterView view_of(const FrameContext& frame, const LampFaces& faces, uint face, const Atlas::Tile& tile) {
    const glm::dvec3 eye = faces.position - frame.viewpoint.eye();
    // In a cube's corner, a texel spans half the angle that it does in the middle.
    const auto error = static_cast<float>(shadow_lod_error / (2 * faces.focal_length(tile.side)));
    RasterView view =
        make_raster_view(glm::translate(faces.to_clip(face, tile.side), -eye), vec4(eye, 1), tile.origin,
                         ivec2(tile.side), if_simplified(frame.settings, {.eye = eye, .error_per_metre = error}));
    view.limit = {eye, faces.reach};
    return view;
}

} // namespace

std::optional<LampShadows> LampAtlas::update(const FrameContext& frame, RasterMemory& raster) {
    const int side = atlas_side(frame.settings);
    if (frame.settings.lod.enabled != is_simplified_ || side != atlas_.side()) {
        is_simplified_ = frame.settings.lod.enabled;
        atlas_ = Atlas(side);
        forget();
    }
    LampPlan plan;
    if (frame.settings.shadows.enabled && !frame.scene.bounds.empty()) {
        plan = plan_lamps(frame, side, [&](const Lamp& lamp) {
            const auto held = held_.find(lamp.key);
            return held != held_.end() ? PastMaps{&held->second.faces, held->second.resolution,
                                                  !frame.is_still && unrest_.contains(lamp.key)}
                                       : PastMaps{};
        });
    }
    stats_ = plan.stats;
    LampShadows shadows;
    if (frame.settings.gi.mode != GiMode::off) {
        shadows.traced = std::move(plan.dropped);
        std::ranges::sort(shadows.traced);
    }
    if (plan.lamps.empty()) {
        forget();
        return shadows.traced.empty() ? std::nullopt : std::optional(shadows);
    }

    const auto image = frame.graph.kept_image("lamp atlas", shadow_image(frame, {side, side}));
    notice_moves(plan, frame.is_still);
    keep_what_fits(plan);
    notice_changes(*frame.scene.caster_log);
    if (image.is_new || !place_missing(plan)) {
        forget();
        place_missing(plan);
    }

    std::ranges::sort(plan.lamps, {}, [](const PlannedLamp& planned) { return planned.lamp->slot; });
    shadows.atlas = image.handle;
    std::vector<LampRecord> records;
    std::vector<RasterView> views;
    for (const PlannedLamp& planned : plan.lamps) {
        Held& held = held_.at(planned.lamp->key);
        LampRecord& record = records.emplace_back(held.faces.record(held.resolution, planned.lamp->radius));
        shadows.slots.push_back(planned.lamp->slot);
        record.origins.fill(no_face);
        for (uint face = 0; face < cube_faces; ++face) {
            if (std::optional<Map>& map = held.maps[face]) {
                const uvec2 origin(map->tile.origin);
                record.origins[face] = origin.x | (origin.y << 16U);
                shadows.maps.push_back({origin,
                                        held.resolution,
                                        {0, 0, held.resolution, held.resolution},
                                        static_cast<float>(record.near / held.faces.reach)});
                if (!std::exchange(map->is_drawn, true)) {
                    views.push_back(view_of(frame, held.faces, face, map->tile));
                }
            }
        }
    }
    shadows.records = frame.graph.constants<LampRecord>(records);
    stats_.maps_drawn = views.size();
    if (!views.empty()) {
        draw_shadow_maps(frame, "lamp", views, image.handle, true, raster);
    }
    return shadows;
}

void LampAtlas::forget() {
    held_.clear();
    atlas_ = Atlas(atlas_.side());
}

void LampAtlas::notice_moves(const LampPlan& plan, bool is_still) {
    // A lamp that moves now and then must not change its size each time.
    constexpr int frames_to_rest = 30;
    const std::unordered_map<std::size_t, int> before = std::exchange(unrest_, {});
    for (const PlannedLamp& planned : plan.lamps) {
        const std::size_t key = planned.lamp->key;
        if (const auto held = held_.find(key); held != held_.end() && held->second.faces != planned.faces) {
            unrest_[key] = frames_to_rest;
        } else if (const auto left = before.find(key); left != before.end() && left->second > 1 && !is_still) {
            unrest_[key] = left->second - 1;
        }
    }
}

void LampAtlas::keep_what_fits(const LampPlan& plan) {
    std::unordered_map<std::size_t, Held> before = std::exchange(held_, {});
    for (const PlannedLamp& planned : plan.lamps) {
        const auto old = before.find(planned.lamp->key);
        if (old == before.end() || old->second.resolution != planned.resolution) {
            continue;
        }
        Held& held = held_.try_emplace(old->first, planned.faces, planned.resolution).first->second;
        for (uint face = 0; face < cube_faces; ++face) {
            if (std::optional<Map>& map = old->second.maps[face]; map && planned.in_view[face]) {
                held.maps[face] = Map{map->tile, map->is_drawn && old->second.faces == planned.faces};
                map.reset();
            }
        }
    }
    for (const auto& [key, old] : before) {
        for (const std::optional<Map>& map : old.maps) {
            if (map) {
                atlas_.give_back(map->tile);
            }
        }
    }
}

/// False if what is kept leaves only gaps that are too small.
bool LampAtlas::place_missing(const LampPlan& plan) {
    for (const PlannedLamp& planned : plan.lamps) {
        Held& held = held_.try_emplace(planned.lamp->key, planned.faces, planned.resolution).first->second;
        for (uint face = 0; face < cube_faces; ++face) {
            if (planned.in_view[face] && !held.maps[face]) {
                const std::optional<Atlas::Tile> tile = atlas_.take(planned.resolution);
                if (!tile) {
                    return false;
                }
                held.maps[face] = Map{*tile};
            }
        }
    }
    return true;
}

void LampAtlas::notice_changes(const CasterLog& log) {
    const auto changes = log.since(std::exchange(log_mark_, log.end()));
    std::vector<glm::dvec4> near;
    for (auto& [key, held] : held_) {
        const LampFaces& faces = held.faces;
        near.clear();
        for (const CasterChange& change : changes ? std::span(*changes) : std::span<const CasterChange>()) {
            const Bounds& box = change.box;
            if (change.is_of_outline &&
                glm::distance(glm::clamp(faces.position, box.min, box.max), faces.position) <= faces.reach) {
                near.emplace_back(box.center(), glm::length(box.size()) / 2);
            }
        }
        for (uint face = 0; face < cube_faces; ++face) {
            if (std::optional<Map>& map = held.maps[face]; map && map->is_drawn) {
                map->is_drawn = changes && std::ranges::none_of(near, [&](const glm::dvec4& sphere) {
                                    return faces.shows(face, map->tile.side, sphere);
                                });
            }
        }
    }
}

} // namespace gloam::render
