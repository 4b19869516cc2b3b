// A ball that random planes have cut, with noise on top. Its grid and UVs are a cube's.

#include <gloam/vegetation.h>

#include "scene/vegetation/chance.h"
#include "scene/vegetation/textures.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace gloam {
namespace {

using glm::mix, glm::normalize, glm::vec2, glm::vec3;

constexpr int cells = 28; ///< Along an edge of the cube.

class Boulder {
public:
    explicit Boulder(const RockSettings& settings) : settings_(settings) {
        detail::Chance chance(settings.seed);
        for (int index = 0; index < 26; ++index) {
            const vec3 normal = chance.direction();
            cuts_.push_back(normal / chance.between(0.55F, 0.92F));
        }
        shift_ = 50.0F * chance.in_ball();
    }

    [[nodiscard]] float noise(vec3 place) const {
        place += shift_;
        return (detail::smooth_noise(1, {place.x, place.y}) + detail::smooth_noise(2, {place.y, place.z}) +
                detail::smooth_noise(3, {place.z, place.x})) /
               2;
    }

    [[nodiscard]] vec3 point(vec3 way) const {
        way = normalize(way);
        const float sharpness = mix(5.0F, 40.0F, settings_.angularity * settings_.angularity);
        const vec3 bent = way + (0.05F * vec3(noise(3.0F * way), noise(-3.0F * way), 0));
        float sum = 1;
        for (const vec3& cut : cuts_) {
            sum += std::pow(std::max(glm::dot(cut, bent), 0.0F), sharpness);
        }
        const float ledges = std::abs(noise(way * vec3(1.5, 4.5, 1.5)));
        return way * std::pow(sum, -1 / sharpness) *
               (1 + (0.05F * noise(2.0F * way)) +
                (settings_.angularity * ((0.06F * ledges) + (0.012F * noise(8.0F * way)))));
    }

    /// From the shape itself, so that the cube's faces agree where they meet.
    [[nodiscard]] vec3 normal(vec3 way) const {
        way = normalize(way);
        const vec3 side = normalize(glm::cross(way, vec3(0.31, 0.83, 0.47))) / float{cells};
        const vec3 other = glm::cross(way, side);
        return glm::cross(point(way + side) - point(way - side), point(way + other) - point(way - other));
    }

private:
    RockSettings settings_;
    std::vector<vec3> cuts_;
    vec3 shift_{};
};

void add_face(const Boulder& boulder, int face, vec3 tiles, MeshData& mesh) {
    const int axis = face / 2;
    const float sign = face % 2 == 0 ? 1 : -1;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t index = 0; index < (cells + 1) * (cells + 1); ++index) {
        const glm::uvec2 at(index % (cells + 1), index / (cells + 1));
        const vec2 across = (2.0F * vec2(at) - float{cells}) / float{cells};
        vec3 way(0);
        way[axis] = sign;
        way[(axis + 1) % 3] = sign * across.x;
        way[(axis + 2) % 3] = across.y;
        way += 0.0F; // no negative zero, which would part the faces
        mesh.positions.push_back(boulder.point(way));
        mesh.normals.push_back(boulder.normal(way));
        const vec3 unfolded = glm::atan(way) * tiles * 0.5F;
        mesh.uv0.emplace_back(unfolded[(axis + 1) % 3] + (0.37F * static_cast<float>(face)), unfolded[(axis + 2) % 3]);
        if (const std::uint32_t own = first + index; at.x < cells && at.y < cells) {
            mesh.indices.insert(mesh.indices.end(),
                                {own, own + 1, own + cells + 1, own + 1, own + cells + 2, own + cells + 1});
        }
    }
}

} // namespace

Model make_rock(const RockSettings& settings) {
    RockSettings checked = settings;
    Fields(checked).check();
    const Boulder boulder(settings);
    MeshData mesh;
    for (int face = 0; face < 6; ++face) {
        // A large rock has more tiles, but larger ones too.
        add_face(boulder, face, settings.size / std::sqrt(0.6F * glm::length(settings.size)), mesh);
    }
    Bounds box;
    for (const vec3& position : mesh.positions) {
        box.include(position);
    }
    constexpr float map_brightness = 0.66F;
    const vec3 scale = settings.size / vec3(box.size());
    for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
        const vec3 own = mesh.positions[index];
        mesh.positions[index] = ((own - vec3(box.center())) * scale) + vec3(0, settings.size.y / 4, 0);
        mesh.normals[index] = normalize(mesh.normals[index] / scale);
        const float top =
            mesh.normals[index].y + (0.5F * boulder.noise(3.5F * own)) + (0.25F * boulder.noise(11.0F * own));
        const float moss =
            std::min(8 * settings.moss, 1.0F) * glm::smoothstep(0.0F, 0.35F, top - mix(1.1F, -0.4F, settings.moss));
        const float damp = glm::smoothstep(0.25F, 0.0F, mesh.positions[index].y / settings.size.y);
        const vec3 stone = settings.color * (1 + (0.2F * boulder.noise(1.7F * own))) * (1 - (0.4F * damp));
        mesh.colors.emplace_back(
            mix(stone, vec3(0.085, 0.105, 0.035) * (1 + (0.7F * boulder.noise(9.0F * own))), 0.92F * moss) /
                map_brightness,
            1);
    }
    const detail::SurfaceMaps& maps = detail::rock_maps();
    const Material stone({.name = "rock",
                          .base_color = vec3(1),
                          .roughness = 0.85F,
                          .specular = 0.5F,
                          .base_color_map = {maps.color},
                          .normal_map = {maps.normal}});
    return {.name = "rock", .nodes = {{.name = "stone", .meshes = {{Mesh(std::move(mesh)), stone}}}}};
}

} // namespace gloam
