#include "render/grass/patches.h"

#include "render/common/quality.h"
#include "render/raster/raster.h"
#include "render/scene/stretch.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

/// Walks down a quadtree of squares, so that those out of view are dropped many at a time.
class PatchFinder {
public:
    PatchFinder(PatchPlan& plan, const FrameContext& frame, const Grass& grass, const TerrainAsset& terrain)
        : plan_(&plan), grass_(&grass), terrain_(&terrain) {
        const glm::dmat4 to_clip = glm::translate(glm::dmat4(frame.viewpoint.view().to_clip), -frame.viewpoint.eye()) *
                                   glm::translate(terrain.matrix(), plan.eye);
        view_ = make_raster_view(to_clip, vec4(0), ivec2(0), ivec2(1), {});
    }

    void add_layer(int layer) {
        side_ = std::ldexp(plan_->patch_side, layer);
        reach_ = std::ldexp(plan_->thinning_start, layer + 1);
        layer_ = static_cast<uint>(layer);
        blade_size_ = (1.25F * longest_blade * grass_->height) + std::ldexp(2 * plan_->width, layer);
        const glm::dvec2 counts = glm::ceil(glm::dvec2(terrain_->terrain().height_field.extent()) / side_);
        const auto cell_at = [&](double shift) {
            return glm::clamp((glm::dvec2(plan_->eye.x, plan_->eye.z) + shift) / side_, glm::dvec2(0),
                              glm::min(counts, 2e9));
        };
        const ivec2 first = glm::floor(cell_at(-reach_));
        visit({first, ivec2(glm::ceil(cell_at(reach_))) - first});
    }

private:
    /// Relative to the eye.
    struct Box {
        vec3 center;
        vec3 half_size;

        [[nodiscard]] float range() const { return glm::length(glm::max(glm::abs(center) - half_size, 0.0F)); }
    };

    void visit(const GridRect& cells) {
        if (cells.empty()) {
            return;
        }
        const Box box = box_of(cells);
        if (box.range() >= reach_ || clearance(box, 1) < 0) {
            return;
        }
        constexpr int smallest_side = 5;
        if (std::max(cells.size.x, cells.size.y) <= smallest_side) {
            add_all(cells, box);
            return;
        }
        const int axis = cells.size.x > cells.size.y ? 0 : 1;
        GridRect near = cells;
        GridRect far = cells;
        near.size[axis] /= 2;
        far.first[axis] += near.size[axis];
        far.size[axis] -= near.size[axis];
        visit(near);
        visit(far);
    }

    [[nodiscard]] Box box_of(const GridRect& cells) const {
        const glm::dvec2 low = glm::dvec2(cells.first) * side_;
        const glm::dvec2 high = glm::dvec2(cells.first + cells.size) * side_;
        const double spacing = terrain_->terrain().height_field.data().spacing;
        const ivec2 first = low / spacing;
        const Bounds ground = terrain_->relief().box_of({first, ivec2(glm::min(high / spacing, 1e5)) - first + 2});
        const Bounds box{{low.x, ground.min.y, low.y}, {high.x, ground.max.y, high.y}};
        return {box.center() - plan_->eye, box.size() / 2.0};
    }

    /// How far within the view blades reach from the box's innermost corner, or with a `corner` of -1 its outermost.
    [[nodiscard]] float clearance(const Box& box, float corner) const {
        float least = endless_range;
        for (const vec4& plane : view_.planes) {
            least = std::min(least, glm::dot(plane, vec4(box.center, 1)) +
                                        (corner * glm::dot(glm::abs(vec3(plane)), box.half_size)));
        }
        return least + blade_size_;
    }

    /// They share their heights.
    void add_all(const GridRect& cells, const Box& all) {
        const bool is_all_in_view = clearance(all, -1) >= 0;
        const auto side = static_cast<float>(side_);
        for_each_place(cells, [&](ivec2 cell) {
            const vec2 offset = (vec2(cell - cells.first) - (vec2(cells.size - 1) / 2.0F)) * side;
            const Box box{all.center + vec3(offset.x, 0, offset.y), {side / 2, all.half_size.y, side / 2}};
            if (const float range = box.range(); range < reach_ && (is_all_in_view || clearance(box, 1) >= 0)) {
                add(cell, range);
            }
        });
    }

    void add(ivec2 cell, float range) {
        const float pixels = 1 / ((range * plan_->blade_pixels.x) + plan_->blade_pixels.y);
        const uint level = (pixels < level_ends.x ? 1 : 0) + (pixels < level_ends.y ? 1 : 0);
        plan_->patches.push_back({cell, (layer_ << 2U) | level, plan_->meshlet_count});
        plan_->meshlet_count += PATCH_MESHLETS(level);
    }

    PatchPlan* plan_;
    const Grass* grass_;
    const TerrainAsset* terrain_;
    RasterView view_{}; ///< For places relative to the eye.
    double side_ = 0;
    double reach_ = 0;
    float blade_size_ = 0;
    uint layer_ = 0;
};

} // namespace

PatchGrid::PatchGrid(const Settings& settings, const Grass& grass, const TerrainAsset& terrain)
    : distance(settings.grass.distance.value_or(by_quality(settings, 50.0F, 80.0F, 120.0F)) /
               largest_stretch(glm::dmat3(terrain.matrix()))) {
    const float share = settings.grass.density.value_or(by_quality(settings, 0.4F, 0.7F, 1.0F));
    const float density = grass.density * share;
    if (density < 1e-6F || !std::isnormal(distance)) {
        return;
    }
    // Denser grass starts to thin out sooner, which bounds the number of blades.
    constexpr float most_in_square_of_start = 150'000;
    constexpr float fewest_layers = 3;
    constexpr float most_layers_of_patches = 16;
    const float wanted = std::ceil(std::log2(distance * std::sqrt(density / most_in_square_of_start)));
    if (wanted > most_layers_of_patches) {
        return; // its terrain is scaled to next to nothing
    }
    layers = static_cast<int>(std::max(wanted, fewest_layers));
    thinning_start = std::ldexp(distance, -layers);
    // The first layer holds three quarters of the blades.
    patch_side = std::sqrt(patch_blades / (0.75F * density));
    width = grass.width / std::sqrt(share);
    for (int layer = 0; layer < layers; ++layer) {
        const vec2 on_terrain = terrain.terrain().height_field.extent() / std::ldexp(patch_side, layer);
        const vec2 counts = glm::min(on_terrain, 4 * thinning_start / patch_side) + 3.0F;
        most_patches += static_cast<std::size_t>(counts.x * counts.y);
    }
}

PatchPlan::PatchPlan(const PatchGrid& grid, const FrameContext& frame, const Grass& grass, const TerrainAsset& terrain)
    : PatchGrid(grid), eye(glm::inverse(terrain.matrix()) * glm::dvec4(frame.viewpoint.eye(), 1)) {
    if (!std::isfinite(eye.x + eye.y + eye.z)) {
        return;
    }
    const float stretch = largest_stretch(glm::dmat3(terrain.matrix()));
    const float pixel = frame.viewpoint.view().pixel_scale.y / grass.height;
    blade_pixels = frame.viewpoint.is_orthographic() ? vec2(0, pixel / stretch) : vec2(pixel, 1e-9F);

    PatchFinder finder(*this, frame, grass, terrain);
    for (int layer = 0; layer < layers; ++layer) {
        finder.add_layer(layer);
    }
}

} // namespace gloam::render
