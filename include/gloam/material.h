#pragma once

#include <gloam/reflect.h>
#include <gloam/shader.h>
#include <gloam/texture.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

namespace detail {
struct MaterialState;
struct Access;
} // namespace detail

/// What alpha does, as in glTF.
enum class AlphaMode { opaque, mask, blend };
std::span<const std::string_view> choice_names(AlphaMode);

/// glTF's metallic-roughness material with its extensions. Colours are linear, and each map multiplies its factor.
struct MaterialData {
    std::string name{};
    glm::vec3 base_color{0.8F};
    float alpha = 1;
    float metallic = 0;
    float roughness = 0.5F;
    float specular = 1;
    glm::vec3 specular_color{1};
    glm::vec3 emission{0};
    float normal_scale = 1;
    float occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool two_sided = false;
    bool unlit = false;
    float ior = 1.5F;
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float clearcoat_normal_scale = 1;
    float anisotropy = 0;
    float anisotropy_rotation = 0;
    glm::vec3 sheen_color{0};
    float sheen_roughness = 0;
    float subsurface = 0;
    glm::vec3 subsurface_color{1, 0.35F, 0.2F};
    float transmission = 0;
    float thickness = 0;
    glm::vec3 attenuation_color{1};
    std::optional<float> attenuation_distance{};
    float lightmap_luminance = 1;
    float height_scale = 0.03F;
    float sway = 0;
    float flutter = 0;

    TextureMap base_color_map{};          ///< sRGB, with alpha.
    TextureMap metallic_roughness_map{};  ///< Roughness in green, metallic in blue.
    TextureMap specular_map{};            ///< In alpha.
    TextureMap specular_color_map{};      ///< sRGB.
    TextureMap emission_map{};            ///< sRGB.
    TextureMap normal_map{};              ///< Tangent space, green up.
    TextureMap occlusion_map{};           ///< In red.
    TextureMap clearcoat_map{};           ///< In red.
    TextureMap clearcoat_roughness_map{}; ///< In green.
    TextureMap clearcoat_normal_map{};
    TextureMap anisotropy_map{};      ///< The direction in red and green, the strength in blue.
    TextureMap sheen_color_map{};     ///< sRGB.
    TextureMap sheen_roughness_map{}; ///< In alpha.
    TextureMap transmission_map{};    ///< In red.
    TextureMap thickness_map{};       ///< In green.
    TextureMap lightmap{.uv_set = 1}; ///< sRGB. It takes the place of all other indirect diffuse light.
    TextureMap height_map{};          ///< In red. White is the surface, and black lies `height_scale` below it.

    /// It starts from all of the above, and its options override that.
    MaterialShader shader{};
    /// Those that differ from the shader's defaults.
    std::map<std::string, ParameterValue, std::less<>> parameters{};

    std::string extras{}; ///< The file's own data about it, as JSON; empty if there is none.

    void reflect(Fields& fields) {
        fields.add("base_color", &base_color,
                   {.doc = "Diffuse albedo, or a metal's reflectance.", .min = 0, .max = 1, .is_color = true});
        fields.add("alpha", &alpha, {.doc = "Coverage, unless opaque.", .min = 0, .max = 1});
        fields.add("metallic", &metallic, {.doc = "0 is a dielectric, 1 a metal.", .min = 0, .max = 1});
        fields.add("roughness", &roughness, {.doc = "The square root of GGX's alpha.", .min = 0, .max = 1});
        fields.add("specular", &specular,
                   {.doc = "A dielectric's reflection; 0 leaves it Lambertian.", .min = 0, .max = 1});
        fields.add("specular_color", &specular_color,
                   {.doc = "Multiplies a dielectric's head-on reflectance.", .min = 0, .is_color = true});
        fields.add("emission", &emission,
                   {.doc = "Emitted luminance.", .unit = "cd/m2", .min = 0, .max = 1e15, .is_color = true});
        fields.add("normal_scale", &normal_scale, {.doc = "Strength of the normal map."});
        fields.add("occlusion_strength", &occlusion_strength,
                   {.doc = "Strength of the occlusion map.", .min = 0, .max = 1});
        fields.add("alpha_mode", &alpha_mode,
                   {.doc = "mask cuts holes where alpha is below the cutoff; blend shows what is behind."});
        fields.add("alpha_cutoff", &alpha_cutoff, {.doc = "The least alpha that a mask keeps.", .min = 0});
        fields.add("two_sided", &two_sided, {.doc = "Draw back faces too."});
        fields.add("unlit", &unlit, {.doc = "Show the base colour as if under even, white light."});
        fields.add("ior", &ior, {.doc = "Index of refraction; 1.5 reflects 4% head on.", .min = 1, .max = 1e6});
        fields.add("clearcoat", &clearcoat, {.doc = "A layer of varnish over all else.", .min = 0, .max = 1});
        fields.add("clearcoat_roughness", &clearcoat_roughness,
                   {.doc = "The varnish's roughness.", .min = 0, .max = 1});
        fields.add("clearcoat_normal_scale", &clearcoat_normal_scale, {.doc = "Strength of the varnish's normal map."});
        fields.add("anisotropy", &anisotropy,
                   {.doc = "Stretches highlights along the tangent, as brushing does.", .min = 0, .max = 1});
        fields.add("anisotropy_rotation", &anisotropy_rotation,
                   {.doc = "Turns that direction toward the bitangent.", .unit = "degrees"});
        fields.add("sheen_color", &sheen_color,
                   {.doc = "The glow of cloth at grazing angles.", .min = 0, .max = 1, .is_color = true});
        fields.add("sheen_roughness", &sheen_roughness, {.doc = "How far the sheen spreads.", .min = 0, .max = 1});
        fields.add("subsurface", &subsurface,
                   {.doc = "The share of diffuse light that travels below the surface.", .min = 0, .max = 1});
        fields.add("subsurface_color", &subsurface_color,
                   {.doc = "How far each colour travels there.", .min = 0, .max = 1, .is_color = true});
        fields.add("transmission", &transmission,
                   {.doc = "The share of diffuse light that passes through instead, as in glass.", .min = 0, .max = 1});
        fields.add("thickness", &thickness,
                   {.doc = "Of the body behind the surface, before scaling; 0 is a sheet.",
                    .unit = "m",
                    .min = 0,
                    .max = 1e15});
        fields.add("attenuation_color", &attenuation_color,
                   {.doc = "What white becomes over the attenuation distance.", .min = 0, .max = 1, .is_color = true});
        fields.add("attenuation_distance", &attenuation_distance,
                   {.doc = "Within the body; auto absorbs nothing.", .unit = "m", .min = 1e-9});
        fields.add("height_scale", &height_scale,
                   {.doc = "How deep the height map is.", .unit = "m", .min = 0, .max = 1e6});
        fields.add("lightmap_luminance", &lightmap_luminance,
                   {.doc = "Of a white surface where the lightmap is white.", .unit = "cd/m2", .min = 0, .max = 1e9});
        fields.add("sway", &sway,
                   {.doc = "How far a plant leans from its entity's origin in a wind of 10 m/s.",
                    .unit = "degrees",
                    .min = 0,
                    .max = 20});
        fields.add("flutter", &flutter,
                   {.doc = "How far leaves tremble in that wind.", .unit = "m", .min = 0, .max = 10});
    }
};

/// A material that instances can share. Copies refer to the same one.
class Material {
public:
    /// Light grey and fairly rough.
    Material();
    /// Throws `Error` for a value out of range.
    explicit Material(MaterialData data);

    [[nodiscard]] const MaterialData& data() const;
    /// Changes every instance that uses it. Throws `Error`, and changes nothing, for a value out of range.
    void set(MaterialData data);

    /// Its shader's, with their current values.
    [[nodiscard]] std::vector<Parameter> parameters() const;
    /// Throws `Error` for an unknown name, another type or a value out of range.
    void set_parameter(const std::string& name, ParameterValue value);

    bool operator==(const Material&) const = default;

private:
    friend detail::Access;
    std::shared_ptr<detail::MaterialState> state_;
};

} // namespace gloam
