#include "render/voxels/windows.h"

#include "render/common/quality.h"
#include "render/voxels/params.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

constexpr ivec3 window_voxels(cascade_width, cascade_height, cascade_width);
constexpr ivec3 window_bricks(cascade_width / 4, cascade_height / 4, cascade_width / 4);
/// Windows move by this many voxels.
constexpr double scroll_step = 8;
/// Empty voxels around the scene, for its outer faces to look into.
constexpr double window_margin = 3;
/// In finest voxels. Walls at round coordinates would otherwise lie between two cells, and fill both.
constexpr glm::dvec3 grid_offset(0.3817, 0.3613, 0.3971);

double largest(const glm::dvec3& values) {
    return std::max({values.x, values.y, values.z});
}

/// The least with which one window holds the scene, wherever that lies between two steps.
double voxel_to_hold(const Bounds& scene) {
    return largest(scene.size() / (glm::dvec3(window_voxels) - (2 * window_margin) - scroll_step));
}

/// It moves in powers of two, as any change starts the light anew. `last` is 0 if there was none.
double finest_voxel(const FrameContext& frame, double last) {
    if (frame.settings.gi.voxel_size) {
        return *frame.settings.gi.voxel_size;
    }
    // A distant near plane tells of a scene on another scale.
    const double usual = std::max(by_quality(frame.settings, 0.25, 0.125, 0.125), frame.viewpoint.near_plane() / 4);
    const double wanted =
        std::exp2(std::ceil(std::log2(std::clamp(voxel_to_hold(frame.scene.solid_bounds), 1e-9, usual))));
    return last == 2 * wanted && last <= usual ? last : wanted;
}

std::size_t cascade_count(const FrameContext& frame, double finest) {
    constexpr double usual_reach = 2000; // in finest voxels
    const double reach = frame.settings.gi.distance.value_or(usual_reach * finest);
    const double coarsest = std::min(voxel_to_hold(frame.scene.solid_bounds), reach / (cascade_width / 2.0));
    return static_cast<std::size_t>(
        std::clamp(1 + std::ceil(std::log2(coarsest / finest)), 1.0, double{max_voxel_cascades}));
}

} // namespace

ivec3 VoxelWindow::wrapped_first() const {
    return first & glm::i64vec3(window_voxels - 1);
}

VoxelCascade VoxelWindow::record(const glm::dvec3& eye) const {
    return {.origin = corner_of(first - glm::i64vec3(wrapped_first())) - eye,
            .voxel = static_cast<float>(voxel),
            .first = wrapped_first()};
}

std::vector<VoxelWindow> place_windows(const FrameContext& frame, const glm::dvec3& center,
                                       std::span<const VoxelWindow> last) {
    const double finest = finest_voxel(frame, last.empty() ? 0 : last[0].voxel);
    std::size_t count = cascade_count(frame, finest);
    if (last.empty() || last[0].voxel != finest || last.size() < count || last.size() > count + 1) {
        last = {};
    }
    count = std::max(count, last.size());

    std::vector<VoxelWindow> windows;
    bool has_scrolled = false;
    for (std::size_t cascade = 0; cascade < count; ++cascade) {
        VoxelWindow window{.voxel = std::ldexp(finest, static_cast<int>(cascade)), .origin = grid_offset * finest};
        const auto in_steps = [&window](const glm::dvec3& point, const glm::dvec3& shift) {
            return glm::clamp((((point - window.origin) / window.voxel) + shift) / scroll_step, -1e15, 1e15);
        };
        const glm::dvec3 size(window_voxels);
        const glm::dvec3 at_low_end = glm::floor(in_steps(frame.scene.solid_bounds.min, glm::dvec3(-window_margin)));
        const glm::dvec3 at_high_end = glm::ceil(in_steps(frame.scene.solid_bounds.max, window_margin - size));
        // Along an axis where it holds the whole scene, it keeps to the scene's low end.
        const glm::dvec3 wanted = glm::max(glm::min(in_steps(center, -size / 2.0), at_high_end), at_low_end);
        window.first = glm::round(wanted) * scroll_step;
        if (!last.empty()) {
            // One scroll a frame spreads the cost, unless the camera has jumped.
            const double lag = largest(glm::abs(wanted - (glm::dvec3(last[cascade].first) / scroll_step)));
            const bool scrolls = lag > (has_scrolled ? 2 : 0.75);
            window.first = scrolls ? window.first : last[cascade].first;
            has_scrolled |= scrolls;
        }
        windows.push_back(window);
    }
    return windows;
}

StaleBricks::StaleBricks(std::span<const VoxelWindow> windows) : windows_(windows), boxes_(windows.size()) {}

void StaleBricks::add_scrolled(std::size_t cascade, const VoxelWindow& before) {
    const ivec3 moved = glm::clamp((windows_[cascade].first - before.first) / std::int64_t{4},
                                   glm::i64vec3(-window_bricks), glm::i64vec3(window_bricks));
    // The layer beside what is new had no faces toward it.
    for (const auto& [extra, flags] : {std::pair(0, brick_is_new), std::pair(1, 0U)}) {
        for (int axis = 0; axis < 3; ++axis) {
            ivec3 first(0);
            ivec3 end = window_bricks;
            if (moved[axis] > 0) {
                first[axis] = end[axis] - moved[axis] - extra;
            } else {
                end[axis] = moved[axis] < 0 ? extra - moved[axis] : 0;
            }
            add(cascade, first, end, flags);
        }
    }
}

void StaleBricks::add_changed(std::size_t cascade, const Bounds& box) {
    const VoxelWindow& window = windows_[cascade];
    const auto brick_at = [&window](const glm::dvec3& point, double shift) {
        const glm::dvec3 voxels = ((point - window.corner_of(window.first)) / window.voxel) + shift;
        return ivec3(glm::floor(glm::clamp(voxels / 4.0, -1e6, 1e6)));
    };
    constexpr double spare = 1.1;
    add(cascade, brick_at(box.min, -spare), brick_at(box.max, spare) + 1, 0);
}

void StaleBricks::add(std::size_t cascade, ivec3 first, ivec3 end, uint flags) {
    first = glm::max(first, 0);
    end = glm::min(end, window_bricks);
    if (glm::any(glm::greaterThanEqual(first, end))) {
        return;
    }
    const VoxelWindow& window = windows_[cascade];
    boxes_[cascade].include(window.corner_of(window.first + glm::i64vec3(first * 4)));
    boxes_[cascade].include(window.corner_of(window.first + glm::i64vec3(end * 4)));
    bits_.resize(windows_.size() * bricks_per_cascade / 32);

    const uvec3 blocks(window_bricks / 4);
    const uvec3 start(first + (window.wrapped_first() / 4));
    const uvec3 stop = start + uvec3(end - first);
    const auto own = static_cast<uint>(cascade);
    for (uint z = start.z; z < stop.z; ++z) {
        for (uint y = start.y; y < stop.y; ++y) {
            for (uint x = start.x; x < stop.x; ++x) {
                // As `brick_index` has it.
                const uint block =
                    (((((own * blocks.z) + (z / 4 % blocks.z)) * blocks.y) + (y / 4 % blocks.y)) * blocks.x) +
                    (x / 4 % blocks.x);
                const uint index = (block * 64) + (z % 4 * 16) + (y % 4 * 4) + (x % 4);
                const uint bit = 1U << (index % 32);
                if (uint& word = bits_[index / 32]; (word & bit) == 0) {
                    word |= bit;
                    list_.push_back(own | (x << 8U) | (y << 16U) | (z << 24U) | flags);
                }
            }
        }
    }
}

} // namespace gloam::render
