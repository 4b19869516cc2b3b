#include "demo/shelter.h"

#include "demo/courtyard.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::demo {
namespace {

/// Roughly how much of the sky the roofs leave to a surface.
float openness(const glm::vec3& position, const glm::vec3& normal) {
    const glm::vec3 ahead = position + 0.7F * normal;
    const float under_roof = std::max(ahead.x, std::abs(ahead.z)) - court_half;
    const float shelter = glm::smoothstep(-2.0F, 2.0F, under_roof) * (position.y > eaves_height + 0.02F ? 0.0F : 1.0F);
    return glm::mix(1.0F, 0.35F, shelter);
}

/// The same for the floor at `offset` from something round, whose shade halves every `falloff` metres.
float openness_beside(glm::vec2 offset, float radius, float falloff) {
    return 1 - 0.8F * std::exp2(-std::max(glm::length(offset) - radius, 0.0F) / falloff);
}

float floor_openness(glm::vec2 point) {
    float result = openness({point.x, 0, point.y}, {0, 1, 0}) * openness_beside(point, fountain_radius, 0.2F);
    for (const glm::vec2 tree : tree_places) {
        result *= openness_beside(point - tree, 0.3F, 0.25F);
    }
    // By symmetry, one side's columns stand for all.
    const glm::vec2 folded(std::min(std::abs(point.x), std::abs(point.y)),
                           std::max(std::abs(point.x), std::abs(point.y)));
    const float column = std::min(std::round((folded.x + court_half) / bay_width) * bay_width - court_half, court_half);
    return result * openness_beside(folded - glm::vec2(column, court_half), 0.27F, 0.12F);
}

} // namespace

void shelter_by_vertex(MeshData& mesh, MaterialData& material) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        // The map is a ramp between the centres of its two texels.
        mesh.uv1.emplace_back(0.25F + 0.5F * openness(mesh.positions[i], mesh.normals[i]), 0.5F);
    }
    material.occlusion_map = {.texture = Texture({.size = {2, 1}, .pixels = {{0, 0, 0, 255}, {255, 255, 255, 255}}}),
                              .uv_set = 1,
                              .wrap_u = TextureWrap::clamp};
}

void shelter_floor(MeshData& mesh, MaterialData& material) {
    for (const glm::vec3& position : mesh.positions) {
        mesh.uv1.push_back(0.5F + glm::vec2(position.x, position.z) / (2 * outer_half));
    }
    constexpr int side = 256;
    Image plan{.size = {side, side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 point = outer_half * ((2.0F * glm::vec2(x, y) + 1.0F) / static_cast<float>(side) - 1.0F);
            plan.pixels.emplace_back(glm::vec3(std::round(255 * floor_openness(point))), 255);
        }
    }
    material.occlusion_map = {
        .texture = Texture(std::move(plan)), .uv_set = 1, .wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp};
}

} // namespace gloam::demo
