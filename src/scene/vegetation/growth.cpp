#include "scene/vegetation/growth.h"

#include "scene/vegetation/textures.h"

#include <algorithm>

namespace gloam::detail {
namespace {

using glm::cross, glm::mix, glm::normalize, glm::smoothstep, glm::vec2, glm::vec3;

/// The part of `wanted` that is across `axis`, which has unit length.
vec3 across(vec3 axis, vec3 wanted) {
    const vec3 part = wanted - (axis * glm::dot(axis, wanted));
    return glm::length(part) > 1e-3F ? normalize(part) : across(axis, vec3(wanted.z + 0.3F, wanted.x, wanted.y));
}

void add_vertex(MeshData& mesh, vec3 position, vec3 normal, vec2 uv, vec3 color) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.uv0.push_back(uv);
    mesh.colors.emplace_back(color, 1);
}

/// Joins the vertices from `first` on, which lie in rows.
void join_rows(MeshData& mesh, std::size_t first, int row_length) {
    const auto row = static_cast<std::uint32_t>(row_length);
    for (auto at = static_cast<std::uint32_t>(first); at + row < mesh.positions.size(); ++at) {
        if ((at - first + 1) % row != 0) {
            mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + row, at + 1, at + row + 1, at + row});
        }
    }
}

} // namespace

void Growth::add_branch(std::span<const Knot> knots, vec3 color) {
    constexpr float tile = 0.8F; // of bark, in metres
    const float thickest = std::ranges::max(knots, {}, &Knot::radius).radius;
    const int sides = std::clamp(static_cast<int>(34 * std::sqrt(thickest)), 3, 22);
    const float tiles_around = std::max(std::round(full_turn * thickest / tile), 1.0F);
    const float roots = knots.front().position.y < 0 ? 1 : 0;
    const float twist = chance.share() * full_turn;
    const std::size_t first = wood.positions.size();
    vec3 side = heading(twist);
    float v = twist;
    for (std::size_t index = 0; index < knots.size(); ++index) {
        const auto [center, radius] = knots[index];
        const vec3 before = knots[std::max<std::size_t>(index, 1) - 1].position;
        const vec3 way = normalize(knots[std::min(index + 1, knots.size() - 1)].position - before);
        side = across(way, side);
        v += glm::distance(before, center) / tile;
        const float flare = roots * std::exp(-std::max(center.y, -0.1F) / (1.6F * thickest));
        // Young wood is dark, and the foot is mossy.
        const vec3 young = settings.species == Species::birch ? vec3(0.16, 0.11, 0.09) : vec3(0.7F);
        const vec3 own = color * mix(mix(young, vec3(1), smoothstep(0.015F, 0.06F, radius)), vec3(0.45, 0.6, 0.25),
                                     std::min(flare, 1.0F));
        for (int step = 0; step <= sides; ++step) {
            const float angle = full_turn * static_cast<float>(step % sides) / static_cast<float>(sides);
            const vec3 out = (side * std::cos(angle)) + (cross(way, side) * std::sin(angle));
            const float buttress = (5 * angle) + std::sin((2 * angle) + twist);
            const float swell = 1 + (flare * (0.5F + (0.28F * std::sin(buttress))));
            const vec3 normal = out + (flare * ((0.4F * way) - (0.7F * std::cos(buttress) * cross(way, out))));
            add_vertex(wood, center + (out * (radius * swell)), normalize(normal),
                       {tiles_around * static_cast<float>(step) / static_cast<float>(sides), v}, own);
        }
    }
    join_rows(wood, first, sides + 1);
}

void Growth::add_sprig(const Sprig& sprig) {
    constexpr float fold = 0.3F;
    const vec3 along = normalize(sprig.way);
    const vec3 facing = across(along, sprig.facing);
    const vec3 aside = cross(along, facing);
    const float half_width = glm::length(sprig.way) * sprig_width(settings.species) / 2;
    const std::size_t first = leaves.positions.size();
    for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)}) {
        const float side = uv.x - uv.y;
        const vec3 offset = ((aside * side) - (facing * (fold * std::abs(side)))) * half_width;
        const vec3 normal = facing + (aside * (fold * side)) + (0.8F * sprig.outward);
        add_vertex(leaves, sprig.foot + (sprig.way * ((uv.x + uv.y) / 2)) + offset, normalize(normal), uv, sprig.color);
    }
    const auto at = static_cast<std::uint32_t>(first);
    leaves.indices.insert(leaves.indices.end(), {at, at + 1, at + 3, at, at + 3, at + 2});
}

void Growth::add_frond(vec3 foot, vec3 way, float droop, float hang, vec3 color) {
    constexpr int rows = 10;
    const float length = glm::length(way);
    const float roll = chance.around(0.7F);
    const vec3 level = across(upward, way);
    const std::size_t first = leaves.positions.size();
    for (int row = 0; row <= rows; ++row) {
        const float along = static_cast<float>(row) / rows;
        const float pitch = std::asin(way.y / length) - (droop * std::pow(along, 1.4F));
        const vec3 ahead = (level * std::cos(pitch)) + (upward * std::sin(pitch));
        const vec3 flat = cross(level, upward);
        const vec3 aside = (flat * std::cos(roll * along)) + (cross(flat, ahead) * std::sin(roll * along));
        const vec3 facing = cross(aside, ahead);
        // The leaflets arch out from the stalk, and hang.
        for (const float side : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
            const float fall = hang * ((side * side) - (0.3F * std::abs(side)));
            const vec3 offset = (aside * (side * (1 - (0.3F * fall)))) - (facing * fall);
            add_vertex(leaves, foot + (offset * (length * frond_width / 2)),
                       normalize(facing + (aside * (hang * side))), {0.5F + (side / 2), along},
                       color * mix(0.75F, 1.0F, along));
        }
        foot += ahead * (length / rows);
    }
    join_rows(leaves, first, 5);
}

int Growth::leaf_count(float usual) {
    return static_cast<int>((usual * settings.leafiness) + chance.share());
}

} // namespace gloam::detail
