#include "render/terrain/relief.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::render {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

} // namespace

Relief::Relief(const detail::HeightFieldState& field)
    : field_(&field), blocks_grid_{squares_holding({.size = field.data.size}, block_cells).size},
      blocks_(blocks_grid_.index({0, blocks_grid_.size.y})) {
    measure({.size = field.data.size});
}

GridRect Relief::squares_holding(const GridRect& samples, int side) const {
    const ivec2 first = glm::clamp(samples.first - 1, ivec2(0), cells() - 1) / side;
    return {first, (glm::clamp(samples.first + samples.size - 1, ivec2(0), cells() - 1) / side) - first + 1};
}

/// How far the samples lie from the two triangles of a cell with those corners, across the triangles.
float Relief::error_of(ivec2 first, ivec2 last) const {
    const vec2 size(last - first);
    const float start = field_->height(first.x, first.y);
    const float end = field_->height(last.x, last.y);
    const float right = field_->height(last.x, first.y);
    const float below = field_->height(first.x, last.y);
    // Rises for each sample, of the triangle to the right of the diagonal and of the other.
    const vec2 upper = vec2(right - start, end - right) / size;
    const vec2 lower = vec2(end - below, below - start) / size;
    vec2 strays(0);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const vec2 within(x - first.x, z - first.y);
            const bool is_upper = within.x * size.y > within.y * size.x;
            float& stray = is_upper ? strays.x : strays.y;
            stray =
                std::max(stray, std::abs(field_->height(x, z) - start - glm::dot(within, is_upper ? upper : lower)));
        }
    }
    const float spacing = field_->data.spacing;
    return spacing *
           std::max(strays.x / glm::length(vec3(upper, spacing)), strays.y / glm::length(vec3(lower, spacing)));
}

void Relief::measure(const GridRect& samples) {
    for_each_place(squares_holding(samples, block_cells), [this](ivec2 place) {
        const ivec2 first = place * block_cells;
        const ivec2 last = glm::min(first + block_cells, cells());
        Block block{.range = field_->range_of({first, last - first + 1})};
        for (int level = 1; level < chunk_levels; ++level) {
            const int side = 1 << level;
            for_each_place({.size = (last - first + side - 1) / side}, [&](ivec2 cell) {
                const ivec2 start = first + (cell * side);
                block.errors[level - 1] =
                    std::max(block.errors[level - 1], error_of(start, glm::min(start + side, last)));
            });
        }
        blocks_[blocks_grid_.index(place)] = block;
    });
}

Bounds Relief::box_of(const GridRect& samples) const {
    vec2 range(endless, -endless);
    // A block holds the samples on its border too, so those beyond add nothing.
    for_each_place(squares_holding({samples.first + 1, glm::max(samples.size - 2, 0)}, block_cells), [&](ivec2 place) {
        const vec2& own = blocks_[blocks_grid_.index(place)].range;
        range = {std::min(range.x, own.x), std::max(range.y, own.y)};
    });
    const auto metres = [this](ivec2 sample) {
        return glm::dvec2(glm::clamp(sample, ivec2(0), cells())) * double{field_->data.spacing};
    };
    const glm::dvec2 low = metres(samples.first);
    const glm::dvec2 high = metres(samples.first + samples.size - 1);
    return {{low.x, range.x, low.y}, {high.x, range.y, high.y}};
}

vec4 Relief::sphere_of(ivec2 first, ivec2 last) const {
    const Bounds box = box_of({first, last - first + 1});
    return {box.center(), glm::length(box.size()) / 2};
}

vec4 Relief::errors_of(ivec2 chunk) const {
    vec4 errors(0);
    for_each_place(blocks_grid_.clipped({chunk * meshlet_cells, ivec2(meshlet_cells)}),
                   [&](ivec2 place) { errors = glm::max(errors, blocks_[blocks_grid_.index(place)].errors); });
    // Even on a plain, cells stay small: large triangles are no quicker to draw.
    constexpr float least_in_cells = 1.0F / 16;
    // Each level must be all in before the next starts to come.
    constexpr float least_growth = 1.51F;
    for (int index = 0; index < glm::vec4::length(); ++index) {
        errors[index] = std::max({errors[index], std::ldexp(field_->data.spacing * least_in_cells, index + 1),
                                  index > 0 ? errors[index - 1] * least_growth : 0});
    }
    return errors;
}

TerrainChunk Relief::describe(ivec2 chunk) const {
    // Culling rounds in its own way, and must not pick a level before the vertices have reached it.
    constexpr float caution = 1.01F;
    constexpr uint vertices = (meshlet_cells + 1) * (meshlet_cells + 1);
    const ivec2 origin = chunk * chunk_cells;
    const vec4 errors = errors_of(chunk);
    TerrainChunk result{.mesh = {.sphere = sphere_of(origin, origin + chunk_cells),
                                 .level_count = chunk_levels,
                                 .flags = mesh_has_normals,
                                 .joint_stretch = 1},
                        .inverse_errors = 1.0F / errors};
    uint& count = result.mesh.meshlet_count;
    for (int level = 0; level < chunk_levels; ++level) {
        const uint before = count;
        const int side = meshlet_cells << level;
        for_each_place({.size = ivec2(chunk_cells / side)}, [&](ivec2 place) {
            const ivec2 first = place * side;
            // On a chunk's border, a vertex may slide as far as the start of its block.
            const ivec2 block = first / block_cells * block_cells;
            const bool is_on_border = first.x == 0 || first.y == 0 || std::max(first.x, first.y) + side == chunk_cells;
            if (glm::all(glm::lessThan(origin + block, cells()))) {
                result.meshlets[count++] = {
                    .sphere = sphere_of(origin + (is_on_border ? block : first), origin + first + side),
                    .cone = {0, 0, 0, 1},
                    .first_vertex = static_cast<uint>(first.x + (first.y * 0x100) + (level * 0x10000)),
                    .vertex_count = vertices,
                    .triangle_count = 2 * meshlet_cells * meshlet_cells};
            }
        });
        result.levels[level] = {before, count - before, level > 0 ? errors[level - 1] * caution : 0, 0};
    }
    return result;
}

} // namespace gloam::render
