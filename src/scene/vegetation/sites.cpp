// Sites are Matérn's second hard-core process: random points, less each that has one of higher rank too near.

#include "scene/vegetation/sites.h"

#include "scene/terrain/terrain.h"
#include "scene/vegetation/chance.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace gloam::detail {
namespace {

constexpr double max_parts = 4.0 * max_scattered;

std::size_t part_count(const Model& model) {
    std::size_t count = 0;
    for (const ModelNode& node : model.nodes) {
        count += 1 + node.meshes.size();
    }
    return count;
}

/// Only what an edit of the scatter's own fields, a save or a load leaves alone goes into an automatic one.
int seed_of(const Scatter& scatter) {
    if (scatter.seed || scatter.models.empty()) {
        return scatter.seed.value_or(0);
    }
    constexpr std::uint32_t prime = 16'777'619;
    const Model& model = scatter.models.front().model;
    std::uint32_t bits = 0;
    for (const char letter : model.name) {
        bits = (bits ^ static_cast<unsigned char>(letter)) * prime;
    }
    for (const ModelNode& node : model.nodes) {
        for (const MeshInstance& instance : node.meshes) {
            bits = (bits ^ static_cast<std::uint32_t>(instance.mesh.triangle_count())) * prime;
        }
    }
    return static_cast<int>(bits >> 8U);
}

void check_range(std::string_view name, float low, float high) {
    if (low > high) {
        throw Error(fmt::format("min_{0}: must be at most the max_{0} of {1}, not {2}", name, high, low));
    }
}

/// How many points on a square metre leave as many sites as wanted.
double point_density(const Scatter& scatter) {
    constexpr double fullest = 0.98;
    const double disc = std::numbers::pi * scatter.spacing * scatter.spacing;
    return disc > 0 ? -std::log1p(-std::min(scatter.density * disc, fullest)) / disc : scatter.density;
}

/// Appends a number of points that has Poisson's distribution.
void add_points(int seed, glm::ivec2 cell, double side, double expected, std::vector<Site>& points) {
    Chance chance(seed, cell);
    double left = 1;
    for (int number = 0; (left *= chance.share()) > std::exp(-expected); ++number) {
        const auto [x, z, rank] = chance.shares<3>();
        points.push_back({{cell.y, cell.x, number}, (glm::dvec2(cell) + glm::dvec2(x, z)) * side, rank});
    }
}

/// From 0 to 1 as `value` passes the limit.
float share_beyond(float value, float limit, float fade) {
    return fade > 0 ? glm::smoothstep(-0.5F, 0.5F, (value - limit) / fade) : glm::step(limit, value);
}

float suitability(const GroundRule& rule, float height, float slope) {
    return (rule.min_slope > 0 ? share_beyond(slope, rule.min_slope, rule.slope_fade) : 1) *
           (rule.max_slope < 90 ? share_beyond(-slope, -rule.max_slope, rule.slope_fade) : 1) *
           (rule.min_height ? share_beyond(height, *rule.min_height, rule.height_fade) : 1) *
           (rule.max_height ? share_beyond(-height, -*rule.max_height, rule.height_fade) : 1);
}

bool is_in_patch(const Scatter& scatter, int seed, glm::vec2 position, float chance) {
    // The noise is about normal, so this spreads it evenly from 0 to 1.
    constexpr float deviation = 0.36F;
    const float noise = smooth_noise(seed, 0.37F + (position / scatter.patch_size)) + (0.3F * (chance - 0.5F));
    return 0.5F * std::erfc(noise / (deviation * std::numbers::sqrt2_v<float>)) < scatter.coverage ||
           scatter.coverage == 1;
}

std::optional<std::size_t> pick_model(const std::vector<ScatterModel>& models, float chance) {
    double rest = 0;
    for (const ScatterModel& model : models) {
        rest += double{model.weight} * chance;
    }
    for (std::size_t index = 0; index < models.size(); ++index) {
        rest -= models[index].weight;
        if (rest < 0) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace

void check_parts(const Scatter& scatter) {
    check_growth(scatter.rule, scatter.density_map, scatter.density_channel);
    check_range("scale", scatter.min_scale, scatter.max_scale);
    check_range("turn", scatter.min_turn, scatter.max_turn);
}

double site_count(const Scatter& scatter, glm::vec2 extent) {
    const double density = point_density(scatter);
    const double disc = std::numbers::pi * scatter.spacing * scatter.spacing;
    return (disc > 0 ? -std::expm1(-density * disc) / disc : density) * extent.x * extent.y;
}

void for_each_site(const Scatter& scatter, glm::vec2 extent, glm::vec2 low, glm::vec2 high,
                   const std::function<void(const Site&)>& visit) {
    const double density = point_density(scatter);
    const double count = site_count(scatter, extent);
    if (count > max_scattered) {
        throw Error(fmt::format("density: {} over {} by {} m is {:.0f} copies, but a scatter may have at most {}",
                                scatter.density, extent.x, extent.y, count, max_scattered));
    }
    for (const ScatterModel& kind : scatter.models) {
        if (const std::size_t parts = part_count(kind.model); count * static_cast<double>(parts) > max_parts) {
            throw Error(fmt::format("density: {:.0f} copies of {} nodes and meshes are over the limit of {:.0f} in all",
                                    count, parts, max_parts));
        }
    }
    if (density <= 0 || scatter.models.empty()) {
        return;
    }
    low = glm::max(low, 0.0F);
    high = glm::min(high, extent);
    const double side = std::max<double>(scatter.spacing, std::sqrt(2 / density));
    const glm::ivec2 first = glm::floor(glm::dvec2(low) / side);
    const glm::ivec2 last = glm::floor(glm::dvec2(high) / side);
    const int seed = seed_of(scatter);
    std::vector<Site> points;
    for (glm::ivec2 cell = first; cell.y <= last.y;
         cell = cell.x < last.x ? cell + glm::ivec2(1, 0) : glm::ivec2(first.x, cell.y + 1)) {
        points.clear();
        add_points(seed, cell, side, density * side * side, points);
        const std::size_t own = points.size();
        for (int index = 0; index < 9 && scatter.spacing > 0 && own > 0; ++index) {
            if (const glm::ivec2 step(index % 3 - 1, index / 3 - 1); step != glm::ivec2(0)) {
                add_points(seed, cell + step, side, density * side * side, points);
            }
        }
        for (const Site& site : std::span(points).first(own)) {
            const auto crowds = [&](const Site& other) {
                return &other != &site && other.rank >= site.rank &&
                       glm::distance(other.position, site.position) < scatter.spacing;
            };
            if (site.position == glm::min(glm::max(site.position, low), high) && std::ranges::none_of(points, crowds)) {
                visit(site);
            }
        }
    }
}

std::optional<Planting> planting_at(const Scatter& scatter, const HeightField& ground, const Site& site) {
    const int seed = seed_of(scatter);
    Chance chance(seed ^ ((site.key[2] + 1) * 0x10001), {site.key[1], site.key[0]});
    const auto [presence, patch, kind, size, turn, tilt, side] = chance.shares<7>();
    const float height = ground.height_at(site.position);
    const glm::vec3 normal = ground.normal_at(site.position);
    const float slope = std::atan2(std::hypot(normal.x, normal.z), normal.y);
    const float painted =
        scatter.density_map ? scatter.density_map.value_at(site.position, scatter.density_channel) : 1;
    const std::optional<std::size_t> model = pick_model(scatter.models, kind);
    if (!model || presence >= painted * suitability(scatter.rule, height, glm::degrees(slope)) ||
        !is_in_patch(scatter, seed, site.position, patch)) {
        return std::nullopt;
    }
    const float scale = glm::mix(scatter.min_scale, scatter.max_scale, size);
    const glm::quat rotation =
        glm::angleAxis(slope * scatter.alignment, heading(std::atan2(-normal.x, normal.z))) *
        glm::angleAxis(glm::radians(scatter.tilt) * std::sqrt(tilt), heading(side * full_turn)) *
        glm::angleAxis(glm::radians(glm::mix(scatter.min_turn, scatter.max_turn, turn)), glm::vec3(0, 1, 0));
    return Planting{*model,
                    {{site.position.x, height - (scatter.sink * scale), site.position.y}, rotation, glm::vec3(scale)}};
}

} // namespace gloam::detail
