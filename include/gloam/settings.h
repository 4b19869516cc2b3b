#pragma once

#include <gloam/cloth.h>
#include <gloam/fog.h>
#include <gloam/post.h>
#include <gloam/reflect.h>
#include <gloam/sky.h>
#include <gloam/wind.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace gloam {

/// Trades looks for speed, in the settings that are left at `auto`.
enum class Quality { low, medium, high };
/// Which rasteriser draws. Here and below, `automatic` is `auto` as text.
enum class RasterMode { automatic, hardware, compute, split };
/// What solves indirect light: rays through voxels, light propagation volumes, or stored probes.
enum class GiMode { off, traced, lpv, baked };
/// Whether opaque surfaces are lit from a G-buffer.
enum class ShadingPath { deferred, forward };
/// Whether a shadow's edge softens with distance.
enum class ShadowFilter { automatic, pcf, pcss };
/// What water mirrors.
enum class WaterReflections { automatic, sky, screen, planar };
/// A step of the frame to show in place of the picture.
enum class DebugView {
    none,
    base_color,
    normal,
    roughness,
    metallic,
    specular,
    occlusion,
    emission,
    depth,
    shadow,
    cascades,
    lights,
    meshlets,
    triangles,
    motion,
    shadow_maps,
    lod,
    voxels,
    voxel_light,
    probes,
    indirect,
    reflections,
};

/// The names that settings take as text.
std::span<const std::string_view> choice_names(Quality);
std::span<const std::string_view> choice_names(RasterMode);
std::span<const std::string_view> choice_names(GiMode);
std::span<const std::string_view> choice_names(ShadingPath);
std::span<const std::string_view> choice_names(ShadowFilter);
std::span<const std::string_view> choice_names(WaterReflections);
std::span<const std::string_view> choice_names(DebugView);

/// How triangles are culled and drawn.
struct RasterSettings {
    RasterMode mode = RasterMode::automatic;
    bool culling = true;
    bool occlusion = true;

    void reflect(Fields& fields) {
        fields.add(
            "mode", &mode,
            {.doc = "Which rasteriser draws; split gives small triangles to compute, and auto suits the device."});
        fields.add("culling", &culling, {.doc = "Skip instances and meshlets that cannot be seen."});
        fields.add("occlusion", &occlusion, {.doc = "Culling also skips meshlets that others hide."});
    }
};

/// Levels of detail.
struct LodSettings {
    bool enabled = true;
    std::optional<float> error{};

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Draw distant meshes with fewer triangles."});
        fields.add("error", &error,
                   {.doc = "How far a simpler level may stray from its mesh; auto follows quality.",
                    .unit = "pixels",
                    .min = 0,
                    .max = 64});
    }
};

/// Global illumination.
struct GiSettings {
    GiMode mode = GiMode::traced;
    bool reflections = true;
    std::optional<float> voxel_size{};
    std::optional<float> distance{};
    std::filesystem::path probes{};

    void reflect(Fields& fields) {
        fields.add("mode", &mode, {.doc = "Indirect light; off is direct light and the unshadowed sky."});
        fields.add("reflections", &reflections, {.doc = "With traced, smooth surfaces mirror the scene."});
        fields.add(
            "voxel_size", &voxel_size,
            {.doc = "Of the finest cascade; auto suits the scene and quality.", .unit = "m", .min = 1e-6, .max = 1e4});
        fields.add("distance", &distance,
                   {.doc = "How far the voxels reach from the camera; auto is 2,000 of the finest.",
                    .unit = "m",
                    .min = 1e-6,
                    .max = 1e7});
        fields.add("probes", &probes, {.doc = "The folder that gloam bake wrote, which baked needs."});
    }
};

/// For all lights of a scene.
struct LightSettings {
    glm::vec3 ambient{0};
    bool clustering = true;

    void reflect(Fields& fields) {
        fields.add("ambient", &ambient,
                   {.doc = "Flat light: adds this times the base colour to every surface.",
                    .unit = "cd/m2",
                    .min = 0,
                    .max = 1e9,
                    .is_color = true});
        fields.add("clustering", &clustering,
                   {.doc = "Shade only the lights near a pixel; otherwise loop over all of them."});
    }
};

/// How opaque surfaces are lit.
struct ShadingSettings {
    ShadingPath path = ShadingPath::deferred;

    void reflect(Fields& fields) {
        fields.add("path", &path, {.doc = "How opaque surfaces are lit; forward needs no G-buffer."});
    }
};

/// For all shadows of a scene.
struct ShadowSettings {
    bool enabled = true;
    int cascades = 4;
    std::optional<int> resolution{};
    std::optional<float> distance{};
    float split = 0.95F;
    float blend = 0.15F;
    ShadowFilter filter = ShadowFilter::automatic;
    int kernel = 3;
    bool contact = true;
    std::optional<int> atlas{};
    int lamps = 128;

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Lights cast shadows."});
        fields.add("cascades", &cascades, {.doc = "Shadow maps for each sun.", .min = 1, .max = 4});
        fields.add("resolution", &resolution,
                   {.doc = "A cascade's width; auto follows quality.", .unit = "texels", .min = 64, .max = 4096});
        fields.add(
            "distance", &distance,
            {.doc = "View depth at which shadows end; auto fits the scene.", .unit = "m", .min = 1e-3, .max = 1e6});
        fields.add("split", &split,
                   {.doc = "Spacing of the cascades: 0 is even, 1 is logarithmic.", .min = 0, .max = 1});
        fields.add("blend", &blend,
                   {.doc = "The share of a cascade's depth that fades into the next.", .min = 0, .max = 0.5});
        fields.add("filter", &filter,
                   {.doc = "pcss softens with distance and the light's size; pcf is even; auto follows quality."});
        fields.add("kernel", &kernel,
                   {.doc = "The width of pcf, and the least of pcss.", .unit = "texels", .min = 1, .max = 7});
        fields.add("contact", &contact, {.doc = "Add shadows too small for the maps, from the picture's depth."});
        fields.add("atlas", &atlas,
                   {.doc = "The width of the point and spot lights' atlas, rounded down to a power of two; auto "
                           "follows quality.",
                    .unit = "texels",
                    .min = 256,
                    .max = 8192});
        fields.add("lamps", &lamps,
                   {.doc = "The most point and spot lights that cast shadows at once.", .min = 0, .max = 256});
    }
};

/// For all materials of a scene.
struct MaterialSettings {
    bool multiscatter = true;
    std::optional<int> texture_anisotropy{};

    void reflect(Fields& fields) {
        fields.add("multiscatter", &multiscatter,
                   {.doc = "Conserve energy, which glTF's own BRDF loses on rough metal and gains at a slant."});
        fields.add(
            "texture_anisotropy", &texture_anisotropy,
            {.doc = "Most samples of anisotropic texture filtering; auto follows quality.", .min = 1, .max = 16});
    }
};

/// For `Physics`. A change counts from the next update or query.
struct PhysicsSettings {
    glm::vec3 gravity{0, -9.81F, 0};
    int steps_per_second = 60;
    bool paused = false;
    bool outlines = false;

    bool operator==(const PhysicsSettings&) const = default;

    void reflect(Fields& fields) {
        fields.add("gravity", &gravity, {.doc = "Characters feel only Y.", .unit = "m/s2", .min = -1e4, .max = 1e4});
        fields.add("steps_per_second", &steps_per_second,
                   {.doc = "The simulation's own rate, whatever the frame rate.", .min = 10, .max = 1000});
        fields.add("paused", &paused, {.doc = "Take no steps. Casts still see every edit."});
        fields.add("outlines", &outlines, {.doc = "Draw colliders, characters and joints as lines."});
    }
};

/// For `Navigation`, likewise.
struct NavigationSettings {
    std::optional<float> cell_size{};
    float wading_depth = 1;
    int ignored_layers = 0;
    float muffling = 0.5F;

    bool operator==(const NavigationSettings&) const = default;

    void reflect(Fields& fields) {
        fields.add("cell_size", &cell_size,
                   {.doc = "How fine the surface is; auto is a third of each agent's radius.",
                    .unit = "m",
                    .min = 0.02,
                    .max = 100});
        fields.add("wading_depth", &wading_depth,
                   {.doc = "Agents keep out of deeper water.", .unit = "m", .min = 0, .max = 1e6});
        fields.add("ignored_layers", &ignored_layers,
                   {.doc = "One bit for each layer that paths lead through, such as doors that open by themselves.",
                    .min = 0,
                    .max = 0xffff});
        fields.add("muffling", &muffling,
                   {.doc = "The share of a noise's reach that each wall takes away.", .min = 0, .max = 1});
    }
};

/// How each `Terrain` is drawn.
struct TerrainSettings {
    bool parallax = true;

    void reflect(Fields& fields) {
        fields.add("parallax", &parallax, {.doc = "Near the camera, layers show the relief of their height maps."});
    }
};

/// How all `Grass` is drawn.
struct GrassSettings {
    bool enabled = true;
    std::optional<float> distance{};
    std::optional<float> density{};

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Draw grass."});
        fields.add("distance", &distance,
                   {.doc = "Where its last blades are; auto follows quality.", .unit = "m", .min = 1, .max = 1e3});
        fields.add("density", &density,
                   {.doc = "The share of its blades that are drawn; auto follows quality.", .min = 0.01, .max = 1});
    }
};

/// How all `Water` is drawn.
struct WaterSettings {
    bool enabled = true;
    WaterReflections reflections = WaterReflections::automatic;

    void reflect(Fields& fields) {
        fields.add("enabled", &enabled, {.doc = "Draw water."});
        fields.add(
            "reflections", &reflections,
            {.doc = "screen mirrors what is in the picture; planar draws the scene again; auto follows quality."});
    }
};

/// How the particles of each `Emitter` are drawn.
struct ParticleSettings {
    bool enabled = true;

    void reflect(Fields& fields) { fields.add("enabled", &enabled, {.doc = "Draw particles."}); }
};

/// How each `Decal` is drawn.
struct DecalSettings {
    bool enabled = true;

    void reflect(Fields& fields) { fields.add("enabled", &enabled, {.doc = "Draw decals."}); }
};

/// For looking into the renderer.
struct DebugSettings {
    DebugView view = DebugView::none;
    std::optional<int> propagation_steps{};
    bool overlap = true;

    void reflect(Fields& fields) {
        fields.add("view", &view, {.doc = "Show a step of the frame in place of the picture."});
        fields.add("propagation_steps", &propagation_steps,
                   {.doc = "With lpv, start from the dark in each frame and stop after this many steps.",
                    .min = 0,
                    .max = 256});
        fields.add("overlap", &overlap,
                   {.doc = "Run independent passes of a real-time frame at once; turn it off to time each exactly."});
    }
};

/// How a scene is simulated and drawn. The update, query or draw that needs a value throws `Error` if it is out of
/// range. Each member's name is the first part of its keys.
struct Settings {
    Quality quality = Quality::high;
    RasterSettings raster{};
    LodSettings lod{};
    GiSettings gi{};
    SkySettings sky{};
    CloudSettings clouds{};
    DaySettings day{};
    FogSettings fog{};
    WindSettings wind{};
    PhysicsSettings physics{};
    NavigationSettings navigation{};
    ClothSettings cloth{};
    TerrainSettings terrain{};
    GrassSettings grass{};
    WaterSettings water{};
    ParticleSettings particles{};
    DecalSettings decals{};
    LightSettings lights{};
    ShadingSettings shading{};
    ShadowSettings shadows{};
    MaterialSettings material{};
    PostSettings post{};
    DebugSettings debug{};

    /// What `sky.mode` stands for, which is never `automatic`.
    [[nodiscard]] SkyMode sky_mode() const;

    /// Sets a field from text, as in `set("sky.color", "1,1,1")`. Throws `Error` for a bad key or value.
    void set(std::string_view key, std::string_view value) { Fields(*this).at(key).parse(value); }

    void reflect(Fields& fields) {
        fields.add("quality", &quality, {.doc = "Decides the settings that follow quality while left at auto."});
        fields.add_group("raster", &raster);
        fields.add_group("lod", &lod);
        fields.add_group("gi", &gi);
        fields.add_group("sky", &sky);
        fields.add_group("clouds", &clouds);
        fields.add_group("day", &day);
        fields.add_group("fog", &fog);
        fields.add_group("wind", &wind);
        fields.add_group("physics", &physics);
        fields.add_group("navigation", &navigation);
        fields.add_group("cloth", &cloth);
        fields.add_group("terrain", &terrain);
        fields.add_group("grass", &grass);
        fields.add_group("water", &water);
        fields.add_group("particles", &particles);
        fields.add_group("decals", &decals);
        fields.add_group("lights", &lights);
        fields.add_group("shading", &shading);
        fields.add_group("shadows", &shadows);
        fields.add_group("material", &material);
        fields.add_group("post", &post);
        fields.add_group("debug", &debug);
    }
};

} // namespace gloam
