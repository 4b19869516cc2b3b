#include "render/grass/meadows.h"

#include "core/access.h"
#include "generated/render_shaders.h"
#include "render/grass/patches.h"
#include "render/scene/stretch.h"
#include "scene/terrain/paint_map_state.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

namespace gloam::render {
namespace {

const MaterialShader& grass_shader() {
    using namespace shaders;
    static const MaterialShader shader = built_in_shader({{&triangles, &triangles_grass},
                                                          {&triangles_ids, &triangles_ids_grass},
                                                          {&setup, &setup_grass},
                                                          {&draw_vert_ids, &draw_vert_ids_grass},
                                                          {&resolve_textured, &resolve_grass},
                                                          {&resolve_textured_layered, &resolve_layered_grass},
                                                          {&motion, &motion_grass}});
    return shader;
}

MaterialData material_of(const Grass& grass) {
    return {.base_color = vec3(1),
            .roughness = grass.roughness,
            .specular = 0.5F,
            .two_sided = true,
            .subsurface = grass.translucency,
            .subsurface_color = {1, 1, 0.6F},
            .shader = grass_shader()};
}

/// The triangles of a full meshlet of each level.
struct BladeTriangles {
    BladeTriangles() {
        for (uint level = 0; level < blade_levels; ++level) {
            firsts[static_cast<int>(level)] = gpu::count_of(all);
            for (uint blade = 0; blade < MESHLET_BLADES(level); ++blade) {
                for (uint triangle = 0; triangle < BLADE_TRIANGLES(level); ++triangle) {
                    const uint first = (blade * BLADE_VERTICES(level)) + triangle;
                    all.push_back(pack_triangle(first + (triangle % 2), first + 1 - (triangle % 2), first + 2));
                }
            }
        }
        all.resize(all.size() + (1U << triangle_bits)); // an empty meshlet is read too
    }

    std::vector<uint> all;
    uvec3 firsts{};
};

/// Adds those nearest to the eye, in the terrain's space.
void add_treads(std::vector<TreadRecord>& records, std::span<const detail::Tread> treads, const glm::dmat4& matrix,
                const PatchPlan& plan) {
    const glm::dmat4 to_own = glm::inverse(matrix);
    const float stretch = largest_stretch(glm::dmat3(matrix));
    const std::size_t first = records.size();
    for (const detail::Tread& tread : treads) {
        const glm::dvec3 foot = to_own * glm::dvec4(tread.foot, 1);
        if (glm::distance(foot, plan.eye) < plan.distance + tread.radius) {
            records.push_back({foot, tread.radius / stretch, tread.strength});
        }
    }
    if (records.size() - first > most_treads / 2) {
        std::ranges::stable_sort(std::span(records).subspan(first), {},
                                 [&](const TreadRecord& it) { return glm::distance(it.foot, vec3(plan.eye)); });
        records.resize(first + (most_treads / 2));
    }
}

} // namespace

class Meadows::Meadow {
public:
    Meadow(gpu::Device& device, InstanceTable& instances)
        : device_(&device), instances_(&instances),
          buffer_(device, "meadow", sizeof(MeadowRecord) + std::span(triangles_.all).size_bytes()) {
        device.transfer().upload(buffer_, sizeof(MeadowRecord), std::as_bytes(std::span(triangles_.all)));
    }

    void update(graph::Graph& graph, const Settings& settings, const Grass& grass, const TerrainAsset& terrain) {
        const std::size_t patches_before = std::exchange(grid_, PatchGrid(settings, grass, terrain)).most_patches;
        if (!instance_ || grid_.most_patches != patches_before) {
            instance_.emplace(*instances_,
                              GeneratedMesh{.record = buffer_.address<const MeshRecord>(),
                                            .meshlets = grid_.most_patches * PATCH_MESHLETS(0),
                                            .triangles = grid_.most_patches * patch_blades * BLADE_TRIANGLES(0)});
            matrix_.reset();
        }
        if (!matrix_ || grass.roughness != grass_.roughness || grass.translucency != grass_.translucency) {
            material_ = Material(material_of(grass));
            matrix_.reset();
        }
        if (std::exchange(matrix_, terrain.matrix()) != terrain.matrix()) {
            instance_->place({.material = material_, .casts_shadows = false}, terrain.matrix());
        }
        if (grass.density_map != grass_.density_map) {
            density_map_.reset();
        }
        grass_ = grass;
        terrain_ = &terrain;
        if (!grass.density_map) {
            return;
        }
        const detail::PaintMapState& map = *detail::Access::state(grass.density_map);
        if (!density_map_) {
            density_map_.emplace(*device_, map.grid(), gpu::Format::rgba8);
        }
        density_map_->follow(graph, map.data.values, map.edits);
    }

    void grow(const FrameContext& frame, graph::Pass& pass, std::span<const detail::Tread> treads,
              std::span<const detail::Tread> past_treads) {
        const PatchPlan plan(grid_, frame, grass_, *terrain_);
        std::vector<TreadRecord> tread_records;
        add_treads(tread_records, treads, terrain_->matrix(), plan);
        const uint tread_count = gpu::count_of(tread_records);
        add_treads(tread_records, past_treads, terrain_->matrix(), plan);

        const std::size_t meshlet_bytes = plan.meshlet_count * sizeof(Meshlet);
        const std::size_t bytes =
            meshlet_bytes + (std::max<std::size_t>(plan.patches.size(), 1) * patch_blades * sizeof(Blade));
        if (!growth_ || growth_->size() < bytes) {
            growth_ = std::make_unique<gpu::Buffer>(*device_, "grass", bytes + (bytes / 2));
        }
        const mat3 axes(terrain_->matrix());
        pass.dispatch(shaders::grow_blades,
                      GrowBladesParams{.record = record_for(frame, plan, meshlet_bytes),
                                       .record_place = buffer_.address<MeadowRecord>(),
                                       .terrain = terrain_->record(),
                                       .patches = frame.graph.constants<GrassPatch>(plan.patches),
                                       .blades = growth_->address<Blade>(meshlet_bytes),
                                       .meshlets = growth_->address<Meshlet>(),
                                       .wind = frame.scene.record.wind,
                                       .treads = frame.graph.constants<TreadRecord>(tread_records),
                                       .soil = soil(),
                                       .to_world = axes,
                                       .wind_to_own = glm::inverse(axes) * largest_stretch(axes),
                                       .eye = plan.eye,
                                       .color = grass_.color,
                                       .dry_color = grass_.dry_color,
                                       .first_triangles = triangles_.firsts,
                                       .patch_count = gpu::count_of(plan.patches),
                                       .tread_count = tread_count,
                                       .all_tread_count = gpu::count_of(tread_records),
                                       .seed = static_cast<uint>(grass_.seed),
                                       .patch_side = plan.patch_side,
                                       .thinning_start = plan.thinning_start,
                                       .distance = plan.distance,
                                       .blade_pixels = plan.blade_pixels,
                                       .height = grass_.height,
                                       .width = plan.width,
                                       .dryness = grass_.dryness,
                                       .stiffness = grass_.stiffness,
                                       .time = static_cast<float>(std::fmod(frame.time, sway_period)),
                                       .seconds = frame.past ? static_cast<float>(frame.time - frame.past->time) : 0},
                      in_rows(std::max(gpu::count_of(plan.patches), 1U)));
    }

    void cover(const FrameContext& frame, Covering& covering) const {
        // Blades taper, and show half their area to light from all around.
        constexpr float seen_share = 0.35F;
        const glm::dmat4 to_own = glm::inverse(terrain_->matrix());
        const CoverWithGrassParams params{.terrain = terrain_->record(),
                                          .soil = soil(),
                                          .to_own = mat3(to_own),
                                          .eye = to_own * glm::dvec4(frame.viewpoint.eye(), 1),
                                          .color = glm::mix(grass_.color, grass_.dry_color, grass_.dryness),
                                          .blade_area = seen_share * grass_.density * grass_.height * grass_.width};
        const auto& [map, rule, channel, layer] = params.soil;
        const std::uint64_t edits = density_map_ ? detail::Access::state(grass_.density_map)->edits.revision() : 0;
        covering.note(params.color, params.blade_area, rule.least, rule.most, rule.fade, channel, layer,
                      map.images[0].index, static_cast<double>(edits));
        covering.layers.emplace_back([params](FaceCovers& covers) { covers.lay(shaders::cover_with_grass, params); });
    }

private:
    [[nodiscard]] Soil soil() const {
        return {.density_map = density_map_ ? density_map_->record() : GridRecord{},
                .rule = rule_record(grass_.rule),
                .density_channel = static_cast<uint>(grass_.density_channel),
                .layer = static_cast<uint>(grass_.layer.value_or(most_layers))};
    }

    [[nodiscard]] MeadowRecord record_for(const FrameContext& frame, const PatchPlan& plan,
                                          std::size_t meshlet_bytes) const {
        const uint levels = plan.patches.empty() ? 0 : 1;
        return {.mesh = {.sphere = {levels > 0 ? plan.eye : glm::dvec3(0), 2 * plan.distance},
                         .levels = buffer_.address<const Level>(offsetof(MeadowRecord, level)),
                         .meshlets = growth_->address<const Meshlet>(),
                         .meshlet_triangles = buffer_.address<const uint>(sizeof(MeadowRecord)),
                         .positions = growth_->address<const vec3>(meshlet_bytes),
                         .level_count = levels,
                         .meshlet_count = plan.meshlet_count,
                         .full_meshlet_count = plan.meshlet_count,
                         .flags = mesh_has_normals,
                         .joint_stretch = 1},
                .level = {.meshlet_count = plan.meshlet_count},
                .eye = frame.scene.record.eye};
    }

    gpu::Device* device_;
    InstanceTable* instances_;
    BladeTriangles triangles_;
    gpu::Buffer buffer_;                  ///< The record, and the triangles.
    std::unique_ptr<gpu::Buffer> growth_; ///< The meshlets, and the blades.
    std::optional<GeneratedInstance> instance_;
    PatchGrid grid_;
    Grass grass_;
    Material material_;
    std::optional<glm::dmat4> matrix_;
    std::optional<GridImage> density_map_;
    const TerrainAsset* terrain_ = nullptr;
};

Meadows::Meadows(gpu::Device& device, InstanceTable& instances) : device_(&device), instances_(&instances) {}

Meadows::~Meadows() = default;

void Meadows::update(graph::Graph& graph, detail::World& world, const Terrains& terrains, const Settings& settings) {
    auto before = std::exchange(all_, {});
    reach_ = 0;
    for (const detail::EntityId id :
         settings.grass.enabled ? world.holders<Grass>() : std::vector<detail::EntityId>()) {
        std::optional owner = id;
        while (owner && world.find<Terrain>(*owner) == nullptr) {
            owner = world.parent(*owner);
        }
        if (const TerrainAsset* terrain = owner ? terrains.find(*owner) : nullptr) {
            auto meadow = before.contains(id) ? std::move(before[id]) : std::make_unique<Meadow>(*device_, *instances_);
            const Grass& grass = *world.find<Grass>(id);
            meadow->update(graph, settings, grass, *terrain);
            reach_ =
                std::max<double>(reach_, longest_blade * grass.height * largest_stretch(glm::dmat3(terrain->matrix())));
            all_.emplace(id, std::move(meadow));
        }
    }
}

void Meadows::set_treads(std::vector<detail::Tread> treads, double time) {
    if (std::exchange(time_, time) != time) {
        past_treads_ = std::move(treads_);
    }
    treads_ = std::move(treads);
}

void Meadows::grow(const FrameContext& frame) {
    graph::Pass& pass = frame.graph.add_pass("grass");
    for (const auto& [id, meadow] : all_) {
        meadow->grow(frame, pass, treads_, past_treads_);
    }
    pass.publish_outside_writes();
}

void Meadows::cover(const FrameContext& frame, Covering& covering) const {
    for (const auto& [id, meadow] : all_) {
        meadow->cover(frame, covering);
    }
}

} // namespace gloam::render
