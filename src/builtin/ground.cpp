#include <gloam/builtin.h>
#include <gloam/procedural.h>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::terrain_layers {
namespace {

using procedural::cell_value, procedural::hash, procedural::noise, procedural::Random;

constexpr int side = 512;
constexpr float turn = glm::two_pi<float>();

/// The colour is linear, and the height is in metres.
struct Soil {
    glm::vec3 color;
    float height;
    float roughness = 0.9F;
};

/// A square of ground that repeats.
class Plot {
public:
    /// `pattern` is a function of UV.
    Plot(float metres, Soil (*pattern)(glm::vec2)) : metres_(metres) {
        for (int index = 0; index < side * side; ++index) {
            soil_.push_back(pattern((glm::vec2(glm::ivec2(index % side, index / side)) + 0.5F) / float{side}));
        }
    }

    /// Lays half an ellipsoid down, which shows where it is the highest. Its half axes are in metres.
    void drop(glm::vec2 uv, float angle, const glm::vec3& half_axes, const Soil& foot) {
        const glm::vec2 along(std::cos(angle), std::sin(angle));
        const glm::vec2 texels = glm::vec2(half_axes) * (side / metres_);
        const int reach = static_cast<int>(texels.x) + 1;
        const glm::ivec2 middle = uv * float{side};
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const glm::vec2 offset(x, y);
                const glm::vec2 own =
                    glm::vec2(glm::dot(offset, along), glm::dot(offset, {-along.y, along.x})) / texels;
                Soil& here = at(middle.x + x, middle.y + y);
                const float rise = std::sqrt(std::max(1 - glm::dot(own, own), 0.0F));
                if (const float height = foot.height + (half_axes.z * rise); rise > 0 && height > here.height) {
                    here = {foot.color * (0.75F + (0.25F * rise)) * (0.9F + (0.2F * hash(middle.x + x, middle.y + y))),
                            height, foot.roughness};
                }
            }
        }
    }

    /// `bumpiness` scales its normals.
    TerrainLayer layer(std::string name, float bumpiness) {
        const auto [lowest, highest] = std::ranges::minmax(soil_, {}, &Soil::height);
        const float depth = highest.height - lowest.height;
        const auto bytes = [](const glm::vec3& rgb) {
            return glm::u8vec4(glm::round(255.0F * glm::clamp(rgb, 0.0F, 1.0F)), 255);
        };
        Image colors{.size = {side, side}};
        Image normals = colors;
        Image heights = colors;
        Image finish = colors;
        for (int index = 0; index < side * side; ++index) {
            const int x = index % side;
            const int y = index / side;
            const Soil& here = at(x, y);
            const glm::vec2 fall(at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height);
            colors.pixels.push_back(bytes(glm::convertLinearToSRGB(here.color * glm::mix(0.6F, 1.0F, openness(x, y)))));
            normals.pixels.push_back(
                bytes(0.5F + (0.5F * glm::normalize(glm::vec3(fall * bumpiness, 2 * metres_ / side)))));
            heights.pixels.push_back(bytes(glm::vec3((here.height - lowest.height) / depth)));
            finish.pixels.push_back(bytes({0, here.roughness, 0}));
        }
        return {.material = Material({.name = std::move(name),
                                      .base_color = glm::vec3(1),
                                      .roughness = 1,
                                      .specular = 0.4F,
                                      .height_scale = depth,
                                      .base_color_map = {Texture(std::move(colors))},
                                      .metallic_roughness_map = {Texture(std::move(finish))},
                                      .normal_map = {Texture(std::move(normals))},
                                      .height_map = {Texture(std::move(heights))}}),
                .size = metres_};
    }

private:
    Soil& at(int x, int y) { return soil_[((y & (side - 1)) * side) + (x & (side - 1))]; }

    /// From 0 in a deep hollow to 1 on top.
    float openness(int x, int y) {
        constexpr int reach = 3;
        float rise = 0;
        for (const glm::ivec2 way : {glm::ivec2(reach, 0), {-reach, 0}, {0, reach}, {0, -reach}}) {
            rise += at(x + way.x, y + way.y).height - at(x, y).height;
        }
        return 1 - std::clamp(rise * side / (2 * reach * metres_), 0.0F, 1.0F);
    }

    float metres_;
    std::vector<Soil> soil_;
};

glm::vec2 anywhere(Random& random) {
    return {random.between(0, 1), random.between(0, 1)};
}

float grain(glm::vec2 uv) {
    return (2 * cell_value(uv * float{side}, side)) - 1;
}

struct Facet {
    float height; ///< From about -1 to 1.
    float to_edge;
    float shade;
};

/// The nearest of some scattered, tilted planes. There are this many along each axis.
Facet facet_at(glm::vec2 uv, glm::ivec2 counts) {
    const glm::vec2 point = uv * glm::vec2(counts);
    Facet facet{};
    glm::vec2 nearest(9);
    for (int index = 0; index < 9; ++index) {
        const glm::vec2 cell = glm::floor(point) + glm::vec2(glm::ivec2(index % 3, index / 3) - 1);
        const glm::ivec2 wrapped = glm::mod(cell, glm::vec2(counts));
        Random random(wrapped.x + (wrapped.y * 100) + (counts.x * 10'000));
        const glm::vec2 offset = point - cell - anywhere(random);
        const float distance = glm::length(offset);
        if (distance < nearest.x) {
            facet.height = glm::dot(offset, anywhere(random) - 0.5F) * 2;
            facet.height += random.between(-0.5F, 0.5F);
            facet.shade = random.between(-1, 1);
        }
        nearest = {std::min(nearest.x, distance), std::min(nearest.y, std::max(nearest.x, distance))};
    }
    facet.to_edge = nearest.y - nearest.x;
    return facet;
}

Soil rock_at(glm::vec2 uv) {
    const glm::vec2 warped = uv + (0.035F * glm::vec2(noise(uv, 5), noise(uv + 0.5F, 4))) + (0.004F * noise(uv, 21));
    const Facet block = facet_at(warped, {4, 7});
    const Facet slab = facet_at(warped, {9, 23});
    const Facet chip = facet_at(warped, {37, 53});
    const float cleft = (1 - glm::smoothstep(0.0F, 0.07F, block.to_edge)) * glm::smoothstep(-0.3F, 0.3F, noise(uv, 6));
    const float bed = noise({warped.x, warped.y * 9}, 2);
    const float height = (0.17F * block.height * glm::smoothstep(0.0F, 0.12F, block.to_edge)) +
                         (0.06F * slab.height * glm::smoothstep(0.0F, 0.15F, slab.to_edge)) + (0.014F * chip.height) +
                         (0.04F * bed) + (0.012F * noise(uv, 31)) - (0.07F * cleft);
    glm::vec3 color = glm::mix(glm::vec3(0.2, 0.195, 0.19), glm::vec3(0.27, 0.22, 0.165),
                               glm::smoothstep(-0.4F, 0.6F, noise(uv, 3) + (0.3F * block.shade)));
    color *=
        std::exp2((0.35F * bed) + (0.14F * slab.shade) + (0.12F * chip.shade) + (0.15F * grain(uv)) + height - cleft);
    const float lichen = glm::smoothstep(0.35F, 0.55F, (0.7F * noise(uv, 7)) + (0.6F * noise(uv, 29)));
    return {glm::mix(color, glm::vec3(0.26, 0.28, 0.16), 0.6F * lichen), height, 0.8F + (0.1F * chip.shade)};
}

} // namespace

TerrainLayer sand() {
    Plot plot(3, [](glm::vec2 uv) {
        const float phase = (17 * uv.y) + (4 * uv.x) + (1.3F * noise(uv, 3)) + (0.12F * noise(uv, 11));
        const float ripple =
            std::sin((turn * phase) + (0.5F * std::cos(turn * phase))) * (0.6F + (0.5F * noise(uv + 0.5F, 4)));
        return Soil{glm::vec3(0.56, 0.46, 0.31) *
                        std::exp2((0.05F * ripple) + (0.08F * noise(uv, 6)) + (0.13F * grain(uv))),
                    (0.006F * ripple) + (0.014F * noise(uv, 5)) + (0.0005F * grain(uv))};
    });
    Random random(1);
    for (int grit = 0; grit < 260; ++grit) {
        const float radius = random.between(0.004F, 0.012F);
        const Soil foot{glm::vec3(0.6, 0.54, 0.45) * random.between(0.3F, 1.2F), random.between(-0.012F, 0.006F), 0.7F};
        plot.drop(anywhere(random), static_cast<float>(grit), {radius * 1.3F, radius, radius * 0.6F}, foot);
    }
    return plot.layer("sand", 1);
}

TerrainLayer grass() {
    Plot plot(2.6F, [](glm::vec2 uv) {
        return Soil{glm::vec3(0.055, 0.05, 0.022) * std::exp2(0.4F * grain(uv)), 0.015F * noise(uv, 9)};
    });
    Random random(2);
    for (int blade = 0; blade < 26'000; ++blade) {
        const glm::vec2 uv = anywhere(random);
        const float tuft = noise(uv, 9);
        const float dry = glm::smoothstep(0.72F, 1.2F, random.between(0, 1) + (0.4F * noise(uv, 4)) - (0.2F * tuft));
        const float lift = random.between(0, 1);
        const Soil foot{glm::mix(glm::vec3(0.08, 0.135, 0.03), glm::vec3(0.23, 0.2, 0.08), dry) *
                            (0.65F + (0.6F * lift)),
                        (0.02F * tuft) + (0.02F * lift), 0.8F};
        const float angle = (4 * noise(uv, 7)) + random.between(-1.2F, 1.2F);
        plot.drop(uv, angle, {random.between(0.02F, 0.06F), 0.0045F, 0.003F}, foot);
    }
    return plot.layer("grass", 0.35F);
}

TerrainLayer rock() {
    return Plot(9, rock_at).layer("rock", 1);
}

TerrainLayer dirt() {
    Plot plot(2.8F, [](glm::vec2 uv) {
        const float clod = noise(uv, 23);
        const glm::vec3 color =
            glm::mix(glm::vec3(0.15, 0.1, 0.06), glm::vec3(0.25, 0.18, 0.11), 0.5F + (0.6F * noise(uv, 4)));
        return Soil{color * std::exp2((0.2F * clod) + (0.2F * grain(uv))),
                    (0.018F * noise(uv, 6)) + (0.007F * clod) + (0.0008F * grain(uv))};
    });
    Random random(3);
    for (int pebble = 0; pebble < 2200; ++pebble) {
        const glm::vec2 uv = anywhere(random);
        const float radius = 0.006F + (0.04F * std::pow(random.between(0, 1), 12.0F) * (1 + noise(uv, 3)));
        const glm::vec3 color = glm::mix(glm::vec3(0.27, 0.2, 0.13), glm::vec3(0.27, 0.26, 0.24), random.between(0, 1));
        const Soil foot{color * random.between(0.6F, 1.3F), (0.018F * noise(uv, 6)) - (0.1F * radius), 0.75F};
        plot.drop(uv, static_cast<float>(pebble), {radius * random.between(1, 1.6F), radius, radius * 0.7F}, foot);
    }
    return plot.layer("dirt", 1);
}

std::vector<TerrainLayer> landscape(float beach_height) {
    std::vector layers{grass(), dirt(), sand(), rock()};
    layers[dirt_index].rule = {.min_slope = 31, .slope_fade = 9};
    layers[sand_index].rule = {.max_height = beach_height, .height_fade = 1};
    layers[rock_index].rule = {.min_slope = 36, .slope_fade = 9};
    return layers;
}

} // namespace gloam::terrain_layers
