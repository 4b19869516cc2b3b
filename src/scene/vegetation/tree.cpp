#include <gloam/vegetation.h>

#include "scene/vegetation/growth.h"
#include "scene/vegetation/plant_levels.h"
#include "scene/vegetation/textures.h"

#include <array>
#include <string>
#include <utility>

namespace gloam {
namespace {

struct Look {
    float (*grow)(detail::Growth&);
    glm::vec3 leaf_color; ///< What a leaf reflects and passes together.
    float roughness;
    PlantSettings plant;
};

constexpr auto looks = std::to_array<Look>({
    {detail::grow_broadleaf, {0.245F, 0.34F, 0.06F}, 0.52F, {.sway = 1.2F, .flutter = 0.06F}},
    {detail::grow_broadleaf, {0.33F, 0.43F, 0.08F}, 0.52F, {.sway = 2, .flutter = 0.08F}},
    {detail::grow_spruce, {0.19F, 0.28F, 0.075F}, 0.6F, {.sway = 1.3F, .flutter = 0.03F, .translucency = 0.45F}},
    {detail::grow_palm, {0.34F, 0.33F, 0.06F}, 0.52F, {.sway = 3.5F, .flutter = 0.09F, .translucency = 0.65F}},
    {detail::grow_broadleaf, {0.22F, 0.33F, 0.07F}, 0.52F, {.sway = 4, .flutter = 0.04F}},
    {detail::grow_fern, {0.25F, 0.38F, 0.07F}, 0.55F, {.sway = 6, .flutter = 0.025F}},
});

MeshData scaled(MeshData mesh, float scale) {
    for (glm::vec3& position : mesh.positions) {
        position *= scale;
    }
    return mesh;
}

} // namespace

std::span<const std::string_view> choice_names(Species /*species*/) {
    static constexpr std::array<std::string_view, looks.size()> names{"oak", "birch", "spruce", "palm", "bush", "fern"};
    return names;
}

Model make_tree(const TreeSettings& settings) {
    detail::Growth growth(settings);
    Fields(growth.settings).check();
    const auto species = static_cast<std::size_t>(settings.species);
    const Look& look = looks.at(species);
    const float usual_height = look.grow(growth);
    const float scale = settings.height.value_or(usual_height) / usual_height;

    Model model{.name = std::string(choice_names(settings.species)[species])};
    if (!growth.wood.indices.empty()) {
        const detail::SurfaceMaps& maps = detail::bark_maps(settings.species);
        const Material bark({.name = model.name + " bark",
                             .base_color = settings.bark_tint,
                             .roughness = 0.85F,
                             .specular = 0.4F,
                             .sway = look.plant.sway,
                             .base_color_map = {maps.color},
                             .normal_map = {maps.normal}});
        model.nodes.push_back(
            {.name = "wood", .meshes = {{detail::wood_mesh(scaled(std::move(growth.wood), scale)), bark}}});
    }
    if (!growth.leaves.indices.empty()) {
        const detail::SurfaceMaps& maps = detail::leaf_maps(settings.species);
        const auto clamped = [](const Texture& texture) {
            return TextureMap{texture, 0, TextureWrap::clamp, TextureWrap::clamp};
        };
        PlantSettings plant = look.plant;
        plant.flutter *= std::min(scale, 2.0F);
        const Material leaf(detail::as_leaves({.name = model.name + " leaves",
                                               .base_color = glm::min(look.leaf_color * settings.leaf_tint, 1.0F),
                                               .roughness = look.roughness,
                                               .specular = 0.5F,
                                               .alpha_mode = AlphaMode::mask,
                                               .base_color_map = clamped(maps.color),
                                               .normal_map = clamped(maps.normal)},
                                              plant));
        model.nodes.push_back(
            {.name = "leaves", .meshes = {{detail::foliage_mesh(scaled(std::move(growth.leaves), scale)), leaf}}});
    }
    return model;
}

} // namespace gloam
