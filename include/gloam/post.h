#pragma once

// The camera's part: from the scene's luminance to the finished picture.

#include <gloam/reflect.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace gloam {

/// `smaa` smooths outlines within one frame, and `taa` gathers many frames.
enum class AntiAliasing { none, smaa, taa };
/// The curve from exposed luminance to the display.
enum class ToneMapper { agx, neutral, aces, none };
std::span<const std::string_view> choice_names(AntiAliasing);
std::span<const std::string_view> choice_names(ToneMapper);

/// The glow around bright things.
struct BloomSettings {
    bool enabled = true;
    float strength = 0.04F;

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Bright things glow."});
        fields.add("strength", &strength, {.doc = "The share of all light that is spread.", .min = 0, .max = 1});
    }
};

/// Depth of field.
struct FocusSettings {
    bool enabled = false;
    std::optional<float> distance{};
    float f_number = 2.8F;

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Blur what is out of focus."});
        fields.add("distance", &distance,
                   {.doc = "What is sharp; auto is the middle of the picture.", .unit = "m", .min = 1e-3, .max = 1e9});
        fields.add(
            "f_number", &f_number,
            {.doc = "Focal length over aperture, on a sensor 24 mm high; less blurs more.", .min = 0.05, .max = 128});
    }
};

/// Lens flare.
struct FlareSettings {
    bool enabled = true;
    float strength = 1;

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "A sun that is in sight leaves streaks and ghosts."});
        fields.add("strength", &strength, {.doc = "Multiplies their brightness.", .min = 0, .max = 100});
    }
};

/// White balance and colour correction.
struct GradingSettings {
    bool enabled = true;
    float temperature = 6504;
    float tint = 0;
    float contrast = 1;
    float saturation = 1;
    glm::vec3 lift{0};
    glm::vec3 gamma{1};
    glm::vec3 gain{1};

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Apply the grading and the LUT."});
        fields.add("temperature", &temperature,
                   {.doc = "Light of this colour shows as white.", .unit = "K", .min = 1700, .max = 25000});
        fields.add("tint", &tint, {.doc = "Shifts the picture from green to magenta.", .min = -1, .max = 1});
        fields.add("contrast", &contrast, {.doc = "Multiplies the stops from middle grey.", .min = 0, .max = 4});
        fields.add("saturation", &saturation, {.doc = "0 is grey.", .min = 0, .max = 4});
        fields.add("lift", &lift, {.doc = "What the display's black becomes.", .min = -1, .max = 1});
        fields.add("gamma", &gamma, {.doc = "More brightens the middle tones.", .min = 0.1, .max = 10});
        fields.add("gain", &gain, {.doc = "What the display's white becomes.", .min = 0, .max = 10});
    }
};

/// All that comes between luminance and the picture.
struct PostSettings {
    std::optional<float> exposure{};
    float exposure_compensation = 0;
    float adaptation = 0.4F;
    std::optional<float> night{};
    AntiAliasing anti_aliasing = AntiAliasing::taa;
    std::optional<float> render_scale{};
    FocusSettings focus{};
    BloomSettings bloom{};
    FlareSettings flare{};
    ToneMapper tone_mapper = ToneMapper::agx;
    GradingSettings grading{};
    std::filesystem::path lut{};
    bool dither = true;

    void reflect(Fields& fields) {
        fields.add("exposure", &exposure,
                   {.doc = "White is 1.2 x 2^exposure cd/m2; auto meters the picture.",
                    .unit = "EV100",
                    .min = -24,
                    .max = 32});
        fields.add("exposure_compensation", &exposure_compensation,
                   {.doc = "Brightens the automatic exposure.", .unit = "stops", .min = -10, .max = 10});
        fields.add("adaptation", &adaptation,
                   {.doc = "The time in which the automatic exposure and focus cover 63% of a change.",
                    .unit = "s",
                    .min = 0,
                    .max = 100});
        fields.add("night", &night,
                   {.doc = "How far the automatic exposure leaves a dim scene dark and blue, as the eye does; auto is "
                           "1 under an atmosphere or a time of day, else 0.",
                    .min = 0,
                    .max = 1});
        fields.add("anti_aliasing", &anti_aliasing,
                   {.doc = "Of real-time frames, and of a still of one frame, which takes smaa in place of taa."});
        fields.add("render_scale", &render_scale,
                   {.doc = "Draw those frames at this share of the picture's width; auto follows quality.",
                    .min = 0.25,
                    .max = 1});
        fields.add_group("focus", &focus);
        fields.add_group("bloom", &bloom);
        fields.add_group("flare", &flare);
        fields.add("tone_mapper", &tone_mapper,
                   {.doc = "Fits luminance to the display; neutral is Khronos PBR Neutral, none clamps."});
        fields.add_group("grading", &grading);
        fields.add("lut", &lut, {.doc = "A .cube file or PNG strip that maps the finished sRGB picture."});
        fields.add("dither", &dither, {.doc = "Hide 8-bit banding with faint noise."});
    }
};

} // namespace gloam
