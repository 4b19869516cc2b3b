// Sprigs and fronds, painted blade by blade. A card is 1 long, along y from its foot.

#include "scene/vegetation/chance.h"
#include "scene/vegetation/textures.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace gloam::detail {
namespace {

using glm::mix, glm::smoothstep, glm::vec2, glm::vec3;

/// A leaf, a needle or a stem.
struct Blade {
    float length = 0;
    float width = 0;
    float widest = 0.5F;   ///< Where along it.
    float fullness = 0.7F; ///< Near 0 its sides are straight.
    float lobes = 0;
    float lobe_depth = 0;
    float veins = 0;
    vec3 color{0.75F};

    [[nodiscard]] float half_width(float along, float across) const {
        const float lobe = 0.5F + (0.5F * std::cos(full_turn * lobes * (along - (0.35F * across))));
        const float even = std::pow(along, std::log(0.5F) / std::log(widest));
        return width / 2 * std::pow(std::max(std::sin(even * full_turn / 2), 0.0F), fullness) *
               (1 - (lobe_depth * lobe * lobe));
    }
};

vec2 way_at(float angle) {
    return {std::sin(angle), std::cos(angle)};
}

class Card {
public:
    Card(Size size, const glm::mat2& to_uv, vec2 foot) : to_uv_(to_uv), foot_(foot) {
        color_ = {size, std::vector(static_cast<std::size_t>(size.width) * size.height, color_texel(vec3(0.65F), 0))};
        normal_ = {size, std::vector(color_.pixels.size(), normal_texel(vec2(0)))};
    }
    static Card sprig(Species species) {
        const float across = 1 / sprig_width(species);
        return {{512, 512}, {across, -across, 1, 1}, vec2(0)};
    }
    static Card frond() { return {{512, 1024}, {1 / frond_width, 0, 0, 1}, {0.5F, 0}}; }

    [[nodiscard]] bool holds(vec2 point) const {
        const vec2 from_middle = glm::abs((to_uv_ * point) + foot_ - 0.5F);
        return std::max(from_middle.x, from_middle.y) < 0.495F;
    }
    /// How far one can go from there without leaving it.
    [[nodiscard]] float room(vec2 from, float angle) const {
        float length = 0;
        while (holds(from + (way_at(angle) * (length + 0.01F)))) {
            length += 0.01F;
        }
        return length;
    }

    void add_stem(vec2 from, float angle, float length, float width, vec3 color = {0.5F, 0.2F, 0.35F}) {
        paint(from, angle, {.length = length, .width = width, .widest = 0.15F, .fullness = 0.3F, .color = color}, {});
    }
    /// With a size, shade and tilt of its own. It is left out if the card would cut it.
    void add_leaf(vec2 from, float angle, Blade blade, float variety = 1) {
        const auto [size, turn, shade, yellow, tilt_x, tilt_y] = chance.shares<6>();
        angle += variety * (turn - 0.5F) * 0.6F;
        blade.length *= 1 - (0.3F * variety * size);
        blade.width *= 1 - (0.3F * variety * size);
        blade.color *= vec3(0.85F + (0.35F * yellow), 1, 1.1F - (0.3F * yellow)) * (0.75F + (0.4F * shade));
        const vec2 middle = from + (way_at(angle) * (blade.length * blade.widest));
        const vec2 aside = way_at(angle + (full_turn / 4)) * (blade.width / 2);
        if (holds(from + (way_at(angle) * blade.length)) && holds(middle + aside) && holds(middle - aside)) {
            paint(from, angle, blade, (vec2(tilt_x, tilt_y) - 0.5F) * (1.3F * variety));
        }
    }

    SurfaceMaps finish() && { return {Texture(std::move(color_)), Texture(std::move(normal_))}; }

    Chance chance{3};

private:
    void paint(vec2 from, float angle, const Blade& blade, vec2 tilt) {
        const vec2 size(color_.size.width, color_.size.height);
        const glm::mat2 to_texels = glm::mat2(size.x, 0, 0, size.y) * to_uv_;
        const glm::mat2 axes = to_texels * glm::mat2(way_at(angle + (full_turn / 4)), way_at(angle));
        const glm::mat2 to_blade = glm::inverse(axes);
        const float texel = 1 / std::sqrt(std::abs(glm::determinant(axes)));
        const vec2 start = (to_texels * from) + (foot_ * size);
        const vec2 middle = start + (axes[1] * (blade.length / 2));
        const vec2 reach = ((glm::abs(axes[0]) * blade.width) + (glm::abs(axes[1]) * blade.length)) / 2.0F + 1.0F;
        const glm::ivec2 first = glm::max(middle - reach, 0.0F);
        const glm::ivec2 last = glm::min(middle + reach, size - 1.0F);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const vec2 own = to_blade * (vec2(x, y) + 0.5F - start);
                const vec2 share(std::abs(own.x) / blade.length, own.y / blade.length);
                if (share.y <= 0 || share.y >= 1 || std::abs(own.x) > (blade.width / 2) + texel) {
                    continue;
                }
                const float cover = 0.5F + ((blade.half_width(share.y, share.x) - std::abs(own.x)) / texel);
                if (cover <= 0 || (cover < 0.5F && color_.at(x, y).a > 127)) {
                    continue;
                }
                const float rib = std::cos(full_turn * blade.veins * (share.y - (0.8F * share.x)));
                const float vein =
                    blade.veins > 0 ? std::max(smoothstep(0.025F, 0.0F, share.x), smoothstep(0.9F, 1.2F, rib)) : 0;
                const float alpha = std::clamp(cover, static_cast<float>(color_.at(x, y).a) / 255, 1.0F);
                color_.at(x, y) =
                    color_texel(blade.color * (0.8F + (0.3F * share.y)) * (1.0F + (vein * vec3(0.7, 0.4, 0.4))), alpha);
                normal_.at(x, y) = normal_texel(tilt + (glm::normalize(axes[0]) * (0.7F * own.x / blade.width)) +
                                                (glm::normalize(axes[1]) * (0.5F * (0.5F - share.y))));
            }
        }
    }

    glm::mat2 to_uv_;
    vec2 foot_;
    Image color_;
    Image normal_;
};

SurfaceMaps leafy_sprig(Species species, const Blade& leaf) {
    Card card = Card::sprig(species);
    const auto add_shoot = [&](vec2 from, float angle, float width) {
        const float length = std::max(card.room(from, angle) - leaf.length, 0.03F);
        card.add_stem(from, angle, length * 1.05F, width);
        const int count = static_cast<int>(length / (0.36F * leaf.length));
        for (int index = 1; index <= count; ++index) {
            const float along = length * static_cast<float>(index) / static_cast<float>(count);
            card.add_leaf(from + (way_at(angle) * along), angle + (index % 2 == 0 ? 0.9F : -0.9F), leaf);
        }
        card.add_leaf(from + (way_at(angle) * length), angle, leaf);
    };
    for (int shoot = 0; shoot < 6; ++shoot) {
        const auto place = static_cast<float>(shoot);
        add_shoot({0, 0.13F + (0.085F * place)}, (shoot % 2 == 0 ? 1.0F : -1.0F) * (0.72F + (0.03F * place)), 0.007F);
    }
    add_shoot({0, 0.01F}, 0, 0.012F);
    return std::move(card).finish();
}

SurfaceMaps needled_sprig() {
    Card card = Card::sprig(Species::spruce);
    const auto add_shoot = [&](vec2 from, float angle, float length) {
        card.add_stem(from, angle, length, 0.008F, {0.9F, 0.4F, 0.4F});
        const int count = static_cast<int>(length / 0.0026F);
        for (int index = 0; index < count; ++index) {
            const float along = length * static_cast<float>(index) / static_cast<float>(count);
            // This year's growth is paler.
            const vec3 color =
                mix(vec3(0.42, 0.5, 0.6), vec3(0.85, 0.85, 0.6), smoothstep(0.12F, 0.0F, length - along));
            const float turn = (index % 2 == 0 ? 1.0F : -1.0F) * card.chance.between(0.25F, 0.95F);
            card.add_leaf(from + (way_at(angle) * along), angle + turn,
                          {.length = 0.04F, .width = 0.006F, .fullness = 0.4F, .color = color}, 0.6F);
        }
    };
    for (int shoot = 0; shoot < 17; ++shoot) {
        const vec2 from(0, 0.07F + (0.046F * static_cast<float>(shoot)));
        const float side = shoot % 2 == 0 ? 1 : -1;
        const float angle = side * card.chance.between(0.66F, 0.8F);
        const float length = (card.room(from, angle) - 0.03F) * card.chance.between(0.75F, 1);
        if (length > 0.2F) {
            const vec2 fork = from + (way_at(angle) * (0.45F * length));
            add_shoot(fork, angle * 0.3F, 0.13F);
        }
        add_shoot(from, angle, std::max(length, 0.02F));
    }
    add_shoot({0, 0.02F}, 0, 0.92F);
    return std::move(card).finish();
}

/// The leaflets' angle from the stalk goes from the first of `angles` to the second.
SurfaceMaps frond(int pairs, Blade leaflet, vec2 angles, float widest) {
    Card card = Card::frond();
    const Blade outline{.width = 2, .widest = widest, .fullness = leaflet.lobes > 0 ? 0.9F : 0.45F};
    const float longest = leaflet.length;
    for (int index = 0; index < 2 * pairs; ++index) {
        const float along = (static_cast<float>(index) + 1) / (2 * static_cast<float>(pairs) + 1);
        const float angle = (index % 2 == 0 ? 1.0F : -1.0F) * mix(angles.x, angles.y, along * along);
        leaflet.length = longest * std::max(outline.half_width(along, 0), 0.15F);
        card.add_leaf({0, mix(0.12F, 0.93F, along)}, angle, leaflet, 0.25F);
    }
    card.add_stem({0, 0}, 0, 0.97F, 0.012F, {1, 0.8F, 0.6F});
    return std::move(card).finish();
}

SurfaceMaps paint_leaves(Species species) {
    switch (species) {
    case Species::oak:
        return leafy_sprig(
            species, {.length = 0.17F, .width = 0.11F, .widest = 0.62F, .lobes = 4, .lobe_depth = 0.4F, .veins = 4});
    case Species::spruce:
        return needled_sprig();
    case Species::palm:
        return frond(44, {.length = 0.215F, .width = 0.0135F, .widest = 0.3F, .fullness = 0.6F}, {0.95F, 0.45F}, 0.35F);
    case Species::fern:
        return frond(21,
                     {.length = 0.175F, .width = 0.04F, .widest = 0.2F, .lobes = 11, .lobe_depth = 0.6F, .veins = 11},
                     {1.4F, 0.9F}, 0.25F);
    default:
        return leafy_sprig(species, {.length = 0.115F,
                                     .width = 0.074F,
                                     .widest = 0.36F,
                                     .fullness = 0.9F,
                                     .lobes = 11,
                                     .lobe_depth = 0.08F,
                                     .veins = 6});
    }
}

template <Species Kind>
const SurfaceMaps& shared_leaves() {
    static const SurfaceMaps maps = paint_leaves(Kind);
    return maps;
}

} // namespace

const SurfaceMaps& leaf_maps(Species species) {
    switch (species) {
    case Species::oak:
        return shared_leaves<Species::oak>();
    case Species::spruce:
        return shared_leaves<Species::spruce>();
    case Species::palm:
        return shared_leaves<Species::palm>();
    case Species::fern:
        return shared_leaves<Species::fern>();
    default:
        return shared_leaves<Species::birch>();
    }
}

} // namespace gloam::detail
