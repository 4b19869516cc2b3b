// Plants whose branches or fronds spiral around one stem.

#include "scene/vegetation/growth.h"

#include <algorithm>
#include <vector>

namespace gloam::detail {
namespace {

using glm::mix, glm::normalize, glm::vec3;

/// Sags under its weight and turns up at its tip. `top` is how near the tree's top it is.
std::vector<Knot> spruce_bough(Chance& chance, vec3 foot, vec3 out, float length, float top) {
    constexpr int steps = 5;
    const float start = mix(-0.5F, 0.65F, top * top) + chance.around(0.12F);
    std::vector<Knot> knots;
    for (int step = 0; step <= steps; ++step) {
        const float along = static_cast<float>(step) / steps;
        knots.push_back({foot, mix(0.008F + (0.008F * length), 0.003F, along)});
        const float pitch = start + ((1 - top) * ((1.1F * along * along) - (0.3F * along)));
        foot += ((out * std::cos(pitch)) + (upward * std::sin(pitch)) + (0.1F * chance.in_ball())) * (length / steps);
    }
    return knots;
}

/// Flat sprays to both sides, and curtains that hang below.
void add_needles(Growth& growth, const std::vector<Knot>& bough, vec3 out, float length) {
    const vec3 side = glm::cross(out, upward);
    const vec3 outward = normalize(out + (0.6F * upward));
    const float shade = growth.chance.between(0.8F, 1);
    const int count = growth.leaf_count(3 + (8 * length));
    for (int index = 0; index < count; ++index) {
        const float along = 1 - (0.85F * std::pow(static_cast<float>(index) / static_cast<float>(count), 1.25F));
        const float place = along * 0.999F * static_cast<float>(bough.size() - 1);
        const vec3 from = bough[static_cast<std::size_t>(place)].position;
        const vec3 step = bough[static_cast<std::size_t>(place) + 1].position - from;
        const bool hangs = index > 0 && index % 3 == 0;
        const vec3 turn = hangs ? -1.3F * upward : (side * (index % 3 == 1 ? 0.9F : -0.9F)) - (0.3F * upward);
        const vec3 way = normalize(step) + (index > 0 ? turn : vec3(0)) + (0.25F * growth.chance.in_ball());
        const vec3 facing = (hangs ? out + (side * growth.chance.around(1.5F)) : upward + (0.3F * out));
        const float size = std::min(0.27F + (0.3F * length), 0.85F) * mix(1.15F, 0.8F, along * along);
        growth.add_sprig({from + (step * glm::fract(place)), normalize(way) * size,
                          facing + (0.3F * growth.chance.in_ball()), outward, vec3(shade * mix(0.5F, 1.0F, along))});
    }
}

} // namespace

float grow_spruce(Growth& growth) {
    constexpr float height = 21;
    constexpr float tip = height - 0.6F;
    const float crown_foot = height * (1 - std::min(0.82F * growth.settings.crown, 0.96F));
    const vec3 lean = growth.chance.in_ball() * vec3(0.35F, 0, 0.35F);
    const auto trunk_at = [&](float y) { return (upward * y) + (lean * std::sin(0.14F * y)); };
    std::vector<Knot> trunk;
    for (int step = 0; step <= 24; ++step) {
        const float share = std::pow(static_cast<float>(step) / 24, 1.8F);
        trunk.push_back({trunk_at(mix(-0.6F, tip, share)), mix(0.27F, 0.008F, std::pow(share, 1.2F))});
    }
    growth.add_branch(trunk);

    constexpr int boughs = 220;
    for (int index = 0; index < boughs; ++index) {
        const auto [lift, turn, size] = growth.chance.shares<3>();
        // Six to a whorl, and the whorls closer toward the top.
        const float whorl = (static_cast<float>(index - (index % 6)) + (3 * lift)) / boughs;
        const float y = mix(tip - 0.2F, 0.45F * crown_foot, std::pow(whorl, 1.15F));
        const float top = (y - crown_foot) / (height - crown_foot);
        const vec3 out = heading((golden_angle * static_cast<float>(index)) + (0.5F * turn));
        if (top < 0) {
            // Shade has killed these.
            growth.add_branch(spruce_bough(growth.chance, trunk_at(y), out, mix(0.2F, 1.5F, size * size), 0.4F));
            continue;
        }
        const float length = 0.1F + (3.4F * growth.settings.spread * std::pow(1 - top, 0.9F) * mix(0.7F, 1.1F, size) *
                                     std::min(0.7F + (3 * top), 1.0F));
        const std::vector<Knot> bough = spruce_bough(growth.chance, trunk_at(y), out, length, top);
        growth.add_branch(bough);
        add_needles(growth, bough, out, length);
    }
    for (int count = growth.leaf_count(3); count > 0; --count) {
        const vec3 out = heading(golden_angle * static_cast<float>(count));
        growth.add_sprig({trunk_at(tip - 0.1F), 0.55F * upward, out, out, vec3(1)});
    }
    return height;
}

float grow_palm(Growth& growth) {
    constexpr float height = 11;
    const float frond_length = 4.2F * growth.settings.spread;
    const float top = std::max(height - (0.65F * frond_length), 3.0F);
    const vec3 side = heading(growth.chance.share() * full_turn);
    const vec3 lean = side * growth.chance.between(0.5F, 2.4F);
    std::vector<Knot> trunk;
    for (int step = 0; step <= 26; ++step) {
        const float share = std::pow(static_cast<float>(step) / 26, 1.3F);
        trunk.push_back({(upward * mix(-0.5F, top, share)) + (lean * (std::sin(1.5F * share) - (0.5F / top))),
                         mix(0.2F, 0.12F, std::sqrt(share)) + (0.07F * glm::smoothstep(0.9F, 0.96F, share))});
    }
    const vec3 heart = trunk.back().position;
    trunk.push_back({heart + (0.5F * upward), 0.01F});
    growth.add_branch(trunk);

    for (int nut = 0; nut < 7; ++nut) {
        const vec3 center = heart + (0.27F * heading(golden_angle * static_cast<float>(nut))) -
                            (upward * growth.chance.between(0.2F, 0.5F));
        std::vector<Knot> husk;
        for (const float angle : {0.02F, 0.6F, 1.2F, 1.9F, 2.5F, 3.12F}) {
            husk.push_back({center + (upward * (0.15F * std::cos(angle))), 0.12F * std::sin(angle)});
        }
        growth.add_branch(husk, {0.6F, 0.75F, 0.2F});
    }
    const int count = growth.leaf_count(30);
    for (int index = 0; index < count; ++index) {
        const auto [turn, size, bend] = growth.chance.shares<3>();
        const float age = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        const float pitch = 1.45F - (1.9F * age * growth.settings.crown);
        const vec3 way = (heading((golden_angle * static_cast<float>(index)) + (0.4F * turn)) * std::cos(pitch)) +
                         (upward * std::sin(pitch));
        const vec3 color = mix(vec3(0.55F, 1, 0.9F), vec3(1, 0.62F, 0.7F), std::pow(age, 7.0F));
        growth.add_frond(heart + (upward * (0.25F - (0.3F * age))), way * (frond_length * mix(0.8F, 1.1F, size)),
                         mix(0.9F, 1.4F, bend) - (0.2F * age), mix(0.35F, 1.1F, age), color);
    }
    return height;
}

float grow_fern(Growth& growth) {
    constexpr float height = 0.7F;
    const int count = growth.leaf_count(13);
    for (int index = 0; index < count; ++index) {
        const auto [turn, size, bend, shade] = growth.chance.shares<4>();
        const float age = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        const vec3 out = heading((golden_angle * static_cast<float>(index)) + (0.6F * turn));
        const vec3 way =
            normalize(upward + (out * (growth.settings.spread * mix(0.3F, 1.2F, age * growth.settings.crown))));
        growth.add_frond((0.04F * out) - (0.03F * upward), way * mix(0.9F, 1.25F, size), mix(1.1F, 1.7F, bend), 0.25F,
                         vec3(mix(0.7F, 1.0F, shade), 1, 1) * mix(1.0F, 0.75F, age));
    }
    return height;
}

} // namespace gloam::detail
