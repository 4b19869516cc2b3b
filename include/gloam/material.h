#pragma once

#include <gloam/reflect.h>
#include <gloam/texture.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gloam {

namespace detail {
struct MaterialState;
struct Access;
} // namespace detail

enum class AlphaMode { opaque, mask };
std::span<const std::string_view> choice_names(AlphaMode);

/// glTF's metallic-roughness material. Colours are linear, and each map multiplies its factor.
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

    TextureMap base_color_map{};         ///< sRGB, with alpha.
    TextureMap metallic_roughness_map{}; ///< Roughness in green, metallic in blue.
    TextureMap specular_map{};           ///< In alpha.
    TextureMap specular_color_map{};     ///< sRGB.
    TextureMap emission_map{};           ///< sRGB.
    TextureMap normal_map{};             ///< Tangent space, green up.
    TextureMap occlusion_map{};          ///< In red.

    void reflect(Fields& fields) {
        fields.add("base_color", &base_color,
                   {.doc = "Diffuse albedo, or a metal's reflectance.", .min = 0, .max = 1, .is_color = true});
        fields.add("alpha", &alpha, {.doc = "Coverage, for the alpha mask.", .min = 0, .max = 1});
        fields.add("metallic", &metallic, {.doc = "0 is a dielectric, 1 a metal.", .min = 0, .max = 1});
        fields.add("roughness", &roughness, {.doc = "The square root of GGX's alpha.", .min = 0, .max = 1});
        fields.add("specular", &specular,
                   {.doc = "A dielectric's reflection; 0 leaves it Lambertian.", .min = 0, .max = 1});
        fields.add("specular_color", &specular_color,
                   {.doc = "Multiplies a dielectric's 4% head-on reflectance.", .min = 0, .is_color = true});
        fields.add("emission", &emission,
                   {.doc = "Emitted luminance.", .unit = "cd/m2", .min = 0, .max = 1e15, .is_color = true});
        fields.add("normal_scale", &normal_scale, {.doc = "Strength of the normal map."});
        fields.add("occlusion_strength", &occlusion_strength,
                   {.doc = "Strength of the occlusion map.", .min = 0, .max = 1});
        fields.add("alpha_mode", &alpha_mode, {.doc = "mask cuts holes where alpha is below the cutoff."});
        fields.add("alpha_cutoff", &alpha_cutoff, {.doc = "The least alpha that a mask keeps.", .min = 0});
        fields.add("two_sided", &two_sided, {.doc = "Draw back faces too."});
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

    bool operator==(const Material&) const = default;

private:
    friend detail::Access;
    std::shared_ptr<detail::MaterialState> state_;
};

} // namespace gloam
