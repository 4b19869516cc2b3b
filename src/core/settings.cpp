#include <gloam/settings.h>

#include <array>
#include <cstddef>

namespace gloam {
namespace {

/// The names of an enum's values, in order; their number is checked against the last value.
template <auto Last, class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> names_up_to(Names... names) {
    static_assert(sizeof...(Names) == static_cast<std::size_t>(Last) + 1);
    return {names...};
}

} // namespace

SkyMode Settings::sky_mode() const {
    if (sky.mode != SkyMode::automatic) {
        return sky.mode;
    }
    if (!sky.hdri.empty()) {
        return SkyMode::hdri;
    }
    return day.hour ? SkyMode::atmosphere : SkyMode::gradient;
}

std::span<const std::string_view> choice_names(Quality) {
    static constexpr auto names = names_up_to<Quality::high>("low", "medium", "high");
    return names;
}

std::span<const std::string_view> choice_names(RasterMode) {
    static constexpr auto names = names_up_to<RasterMode::split>("auto", "hardware", "compute", "split");
    return names;
}

std::span<const std::string_view> choice_names(GiMode) {
    static constexpr auto names = names_up_to<GiMode::baked>("off", "traced", "lpv", "baked");
    return names;
}

std::span<const std::string_view> choice_names(SkyMode) {
    static constexpr auto names =
        names_up_to<SkyMode::atmosphere>("auto", "none", "uniform", "gradient", "hdri", "atmosphere");
    return names;
}

std::span<const std::string_view> choice_names(ShadingPath) {
    static constexpr auto names = names_up_to<ShadingPath::forward>("deferred", "forward");
    return names;
}

std::span<const std::string_view> choice_names(WaterReflections) {
    static constexpr auto names = names_up_to<WaterReflections::planar>("auto", "sky", "screen", "planar");
    return names;
}

std::span<const std::string_view> choice_names(ShadowFilter) {
    static constexpr auto names = names_up_to<ShadowFilter::pcss>("auto", "pcf", "pcss");
    return names;
}

std::span<const std::string_view> choice_names(FogMode) {
    static constexpr auto names = names_up_to<FogMode::volumetric>("off", "distance", "volumetric");
    return names;
}

std::span<const std::string_view> choice_names(FogShape) {
    static constexpr auto names = names_up_to<FogShape::sphere>("box", "sphere");
    return names;
}

std::span<const std::string_view> choice_names(ClothColliderShape) {
    static constexpr auto names = names_up_to<ClothColliderShape::ground>("sphere", "capsule", "box", "ground");
    return names;
}

std::span<const std::string_view> choice_names(AntiAliasing) {
    static constexpr auto names = names_up_to<AntiAliasing::taa>("none", "smaa", "taa");
    return names;
}

std::span<const std::string_view> choice_names(ToneMapper) {
    static constexpr auto names = names_up_to<ToneMapper::none>("agx", "neutral", "aces", "none");
    return names;
}

std::span<const std::string_view> choice_names(DebugView) {
    static constexpr auto names = names_up_to<DebugView::reflections>(
        "none", "base_color", "normal", "roughness", "metallic", "specular", "occlusion", "emission", "depth", "shadow",
        "cascades", "lights", "meshlets", "triangles", "motion", "shadow_maps", "lod", "voxels", "voxel_light",
        "probes", "indirect", "reflections");
    return names;
}

} // namespace gloam
