#include "demo/valley.h"

#include "demo/meshes.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gloam::demo {
namespace {

constexpr float valley_radius = 16'000;

/// Smooth noise from about -1 to 1, with hills about 1 apart and no trace of its grid.
float swell(glm::vec2 point) {
    const glm::ivec2 cell = glm::floor(point);
    const glm::vec2 within = point - glm::vec2(cell);
    const glm::vec2 blend = within * within * (3.0F - (2.0F * within));
    const auto corner = [&](int x, int y) {
        const float angle = 2 * pi * procedural::hash(cell.x + x, cell.y + y);
        return (std::cos(angle) * (within.x - static_cast<float>(x))) +
               (std::sin(angle) * (within.y - static_cast<float>(y)));
    };
    return 1.6F * std::lerp(std::lerp(corner(0, 0), corner(1, 0), blend.x),
                            std::lerp(corner(0, 1), corner(1, 1), blend.x), blend.y);
}

/// Sharp crests, roughest where they are highest. From 0 to about 1.
float crests(glm::vec2 point) {
    float sum = 0;
    float weight = 0.55F;
    for (int octave = 0; octave < 6; ++octave) {
        const float crest = 1 - std::abs(swell(point));
        sum += weight * crest * crest;
        weight *= 0.3F + (0.27F * crest);
        point = glm::vec2((1.7F * point.x) - (1.2F * point.y), (1.2F * point.x) + (1.7F * point.y)) + 5.3F;
    }
    return sum;
}

/// `t.x` goes round the origin and `t.y` away from it. The grid is finest near by, and toward the west.
glm::vec2 place_in_grid(glm::vec2 t) {
    const float turn = 2 * pi * (t.x - 0.5F);
    const float angle = turn - (0.8F * std::sin(turn));
    return glm::vec2(-std::cos(angle), std::sin(angle)) * (1 + (valley_radius * std::pow(t.y, 2.4F)));
}

glm::vec3 ground_color(const glm::vec3& point, const glm::vec3& normal) {
    const glm::vec2 place(point.x, point.z);
    const float patches = swell(place / 260.0F) + (0.6F * swell(place / 70.0F));
    const float height = point.y + (60 * patches);
    glm::vec3 color = glm::mix(glm::vec3(0.15, 0.18, 0.055), {0.04, 0.07, 0.035},
                               glm::smoothstep(-0.4F, 0.3F, patches + (point.y / 150)));
    color = glm::mix(glm::vec3(0.22, 0.19, 0.14), color, glm::smoothstep(0.3F, 1.5F, point.y));
    color = glm::mix(color, {0.2, 0.185, 0.17}, glm::smoothstep(380.0F, 560.0F, height + (900 * (0.85F - normal.y))));
    return glm::mix(color, glm::vec3(0.85), glm::smoothstep(770.0F, 810.0F, height + (1100 * (normal.y - 0.85F))));
}

/// A normal map that repeats. Places and heights are in widths of it.
TextureMap relief(int side, float (*height_at)(glm::vec2)) {
    const auto texels = static_cast<float>(side);
    BasicImage<float> heights{.size = {side, side}};
    for (int index = 0; index < side * side; ++index) {
        heights.pixels.push_back(height_at(glm::vec2(glm::ivec2(index % side, index / side)) / texels));
    }
    Image normals{.size = heights.size};
    for (int index = 0; const float height : heights.pixels) {
        const int x = index % side;
        const int y = index++ / side;
        const glm::vec3 normal(height - heights.at((x + 1) % side, y), heights.at(x, (y + 1) % side) - height,
                               1 / texels);
        normals.pixels.emplace_back(glm::round(127.5F * (1.0F + glm::normalize(normal))), 255);
    }
    return {Texture(std::move(normals))};
}

void add_ground(Scene& scene) {
    constexpr glm::ivec2 steps{440, 200};
    MeshData mesh = surface(steps, [](glm::vec2 t) {
        const glm::vec2 place = place_in_grid(t);
        return SurfacePoint{{place.x, valley_height(place), place.y}, {0, 1, 0}, place / 550.0F};
    });
    const auto at = [&](int x, int y) {
        return mesh.positions[(std::clamp(y, 0, steps.y) * (steps.x + 1)) + ((x + steps.x) % steps.x)];
    };
    for (int index = 0; glm::vec3& normal : mesh.normals) {
        const int x = index % (steps.x + 1);
        const int y = index++ / (steps.x + 1);
        normal = glm::normalize(glm::cross(at(x, y + 1) - at(x, y - 1), at(x + 1, y) - at(x - 1, y)));
        mesh.colors.emplace_back(ground_color(at(x, y), normal), 1);
    }
    const auto crags = [](glm::vec2 place) {
        return -0.045F * (std::abs(noise(place, 5)) + (0.3F * std::abs(noise(place, 13))));
    };
    const Material land({.base_color = glm::vec3(1), .specular = 0, .normal_map = relief(256, crags)});
    scene.add(MeshInstance{Mesh(std::move(mesh), {}), land}).set_name("ground");
}

/// Trains of wavelets that run every way. Each fits the map a whole number of times.
TextureMap ripples() {
    return relief(128, [](glm::vec2 place) {
        Random random(9);
        float height = 0;
        for (int train = 0; train < 24; ++train) {
            const glm::vec2 waves = 2 * pi * glm::round(glm::vec2{random.between(2, 18), random.between(-9, 9)});
            height += 0.1F * std::sin(glm::dot(waves, place) + random.between(0, 2 * pi)) / glm::length(waves);
        }
        return height;
    });
}

void add_lake(Scene& scene) {
    MeshData mesh = surface({1, 1}, [](glm::vec2 t) {
        const glm::vec2 place = glm::mix(glm::vec2(-6000, -1500), glm::vec2(500, 1500), t);
        return SurfacePoint{{place.x, 0, place.y}, {0, 1, 0}, place / 20.0F};
    });
    const Material water(
        {.base_color = {0.008, 0.024, 0.03}, .roughness = 0.1F, .normal_scale = 0.055F, .normal_map = ripples()});
    scene.add(MeshInstance{.mesh = Mesh(std::move(mesh)), .material = water, .casts_shadows = false}).set_name("lake");
}

/// One metre high, in ragged tiers.
MeshData fir(int tiers, int sides) {
    std::vector<glm::vec2> outline{{0.015F, -0.1F}};
    for (int tier = 0; tier < tiers; ++tier) {
        const float height = 0.1F + (0.85F * static_cast<float>(tier) / static_cast<float>(tiers));
        outline.emplace_back(tier == 0 ? 0.015F : 0.09F * (1 - height), height + 0.02F);
        outline.emplace_back(0.21F * (1.03F - height), height);
    }
    outline.emplace_back(0, 1);
    MeshData mesh = lathe(outline, sides);
    for (glm::vec3& point : mesh.positions) {
        const float ragged = swell(glm::vec2(point.x + (3 * point.y), point.z) * 37.0F);
        point += glm::vec3(point.x, -glm::length(glm::vec2(point.x, point.z)), point.z) * (0.35F * ragged);
    }
    mesh.uv0.clear();
    return mesh;
}

void add_woods(Scene& scene) {
    const Mesh tree(fir(11, 12), {{fir(5, 6), 25}, {fir(2, 4), 70}});
    const std::array needles{Material({.base_color = {0.025, 0.06, 0.022}, .specular = 0}),
                             Material({.base_color = {0.05, 0.085, 0.025}, .specular = 0})};
    Random random(4);
    const auto plant = [&](glm::vec2 place, const Material& material) {
        if (const float height = valley_height(place); height > 1.2F && height < 260) {
            scene.add(MeshInstance{tree, material},
                      {.position = {place.x, height, place.y}, .scale = glm::vec3(random.between(10, 24))});
        }
    };
    for (const glm::vec2 place : {glm::vec2(2, 14), {-6, 21}, {5, 27}, {-3, -19}, {4, -27}}) {
        plant(islet + place, needles[0]);
    }
    for (std::size_t attempt = 0; attempt < 30'000; ++attempt) {
        const glm::vec2 place = place_in_grid({random.between(0, 1), random.between(0.12F, 0.48F)});
        if (swell(place / 170.0F) > random.between(-0.3F, 0.5F) && glm::distance(place, islet) > 40) {
            plant(place, needles.at(attempt % 2));
        }
    }
}

} // namespace

float valley_height(glm::vec2 place) {
    const float west = -place.x;
    const float aside = std::abs(place.y - (170 * std::sin(west / 520)) + 40);
    const float ends = std::max({west - 2600, 1.3F * (300 - west), 0.0F});
    const float inland = std::hypot(aside, std::min(ends, 470.0F)) - 340 + (110 * swell(place / 370.0F));
    const float shore =
        (inland < 0 ? inland / 12 : 70 * (1 - std::exp(-inland / 450))) * (1 + (0.5F * swell(place / 130.0F)));
    const float mountains = 1500 * glm::smoothstep(0.0F, 1.0F, std::pow(std::max(inland, 0.0F) / 3300, 0.8F)) *
                            crests((place / 3400.0F) + 2.2F);
    const float isle =
        7 - std::pow(glm::length((place - islet) * glm::vec2(1, 0.7F)) / 13, 2.0F) + (2 * swell(place / 18.0F));
    return std::max(shore + mountains, isle);
}

void add_valley(Scene& scene) {
    add_ground(scene);
    add_lake(scene);
    add_woods(scene);
}

} // namespace gloam::demo
