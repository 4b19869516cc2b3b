#include <gloam/error.h>
#include <gloam/procedural.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace gloam::procedural {
namespace {

glm::u8vec4 to_bytes(const glm::vec3& rgb, float alpha = 1) {
    return glm::round(255.0F * glm::clamp(glm::vec4(rgb, alpha), 0.0F, 1.0F));
}

} // namespace

MaterialData paint(int side, const std::function<Texel(glm::vec2 uv)>& pattern, bool has_relief) {
    if (side < 1 || side > max_image_side) {
        throw Error("side: must be from 1 to " + std::to_string(max_image_side) + ", not " + std::to_string(side));
    }
    BasicImage<Texel> texels{.size = {side, side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Texel texel = pattern((glm::vec2(x, y) + 0.5F) / static_cast<float>(side));
            if (!std::isfinite(glm::dot(texel.color, glm::vec3(1)) + texel.alpha + texel.roughness + texel.height)) {
                throw Error("pattern: gave NaN or infinity");
            }
            texels.pixels.push_back(texel);
        }
    }

    const auto height = [&](int x, int y) { return texels.at((x + side) % side, (y + side) % side).height; };
    const float two_texels = 2 * pattern_size / static_cast<float>(side);
    Image colors{.size = texels.size};
    Image roughness{.size = texels.size};
    Image normals{.size = texels.size};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Texel& texel = texels.at(x, y);
            const glm::vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1),
                                   two_texels);
            colors.pixels.push_back(to_bytes(glm::convertLinearToSRGB(texel.color), texel.alpha));
            roughness.pixels.push_back(to_bytes({0, texel.roughness, 1}));
            normals.pixels.push_back(to_bytes(0.5F + 0.5F * glm::normalize(normal)));
        }
    }
    MaterialData material{.base_color = glm::vec3(1),
                          .roughness = 1,
                          .base_color_map = {Texture(std::move(colors))},
                          .metallic_roughness_map = {Texture(std::move(roughness))},
                          .normal_map = {Texture(std::move(normals))}};
    const auto [lowest, highest] = std::ranges::minmax(texels.pixels, {}, &Texel::height);
    if (has_relief && highest.height > lowest.height) {
        material.height_scale = highest.height - lowest.height;
        Image heights{.size = texels.size};
        for (const Texel& texel : texels.pixels) {
            heights.pixels.push_back(to_bytes(glm::vec3((texel.height - lowest.height) / material.height_scale)));
        }
        material.height_map = {Texture(std::move(heights))};
    }
    return material;
}

} // namespace gloam::procedural
