#include "scene_options.h"

#include "demo/demo.h"
#include "values.h"

#include <gloam/level.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace gloam::cli {
namespace {

SourcedScene read_file(const Engine& engine, const SceneOptions& options) {
    const std::filesystem::path path = parse_path(options.source);
    if (is_level(path)) {
        return {engine.load_scene(path), {path}};
    }
    const Model model = engine.load_model(path, options.import);
    return {engine.create_scene(model), model.files};
}

void apply_shader(const Engine& engine, const ShaderChoice& choice, const Scene& scene) {
    std::vector<Material> materials = scene.materials();
    if (choice.material != "*") {
        std::erase_if(materials, [&](const Material& material) { return material.data().name != choice.material; });
        if (materials.empty()) {
            const std::vector<std::string> names = material_names(scene);
            throw Error(fmt::format("--material: there is no material '{}'; the scene has {}", choice.material,
                                    names.empty() ? "none with a name, but '*' means all"
                                                  : fmt::format("'{}'", fmt::join(names, "', '"))));
        }
    }
    const MaterialShader shader = engine.load_shader(choice.file);
    for (Material& material : materials) {
        MaterialData data = material.data();
        data.shader = shader;
        material.set(std::move(data));
    }
}

} // namespace

std::optional<std::string> chosen_clip(const SceneOptions& options, const std::optional<std::string>& animation) {
    return !animation && is_level(parse_path(options.source)) ? "none" : animation;
}

Assignment parse_assignment(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw Error(fmt::format("--set: '{}' is not allowed; expected KEY=VALUE", text));
    }
    Settings trial;
    const Field field = Fields(trial).at(text.substr(0, equals));
    field.parse(text.substr(equals + 1));
    return {.key = field.key, .value = field.text()};
}

void assign(Settings& settings, std::span<const Assignment> assignments) {
    // Whoever names a panorama means it to show, whatever mode the scene came with.
    if (std::ranges::any_of(assignments,
                            [](const Assignment& it) { return it.key == "sky.hdri" && !it.value.empty(); })) {
        settings.sky.mode = SkyMode::automatic;
    }
    for (const auto& [key, value] : assignments) {
        settings.set(key, value);
    }
}

ShaderChoice parse_shader_choice(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0 || equals + 1 == text.size()) {
        throw Error(fmt::format("--material: '{}' is not allowed; expected NAME=FILE.material", text));
    }
    return {.material = std::string(text.substr(0, equals)), .file = parse_path(text.substr(equals + 1))};
}

std::vector<std::string> material_names(const Scene& scene) {
    std::vector<std::string> names;
    std::set<std::string> seen{""};
    for (const Material& material : scene.materials()) {
        if (seen.insert(material.data().name).second) {
            names.push_back(material.data().name);
        }
    }
    return names;
}

std::optional<std::string_view> demo_name(std::string_view source) {
    constexpr std::string_view prefix = "demo:";
    return source.starts_with(prefix) ? std::optional(source.substr(prefix.size())) : std::nullopt;
}

SourcedScene load_sourced_scene(const Engine& engine, const SceneOptions& options) {
    const std::optional demo = demo_name(options.source);
    const bool is_model = !demo && !is_level(parse_path(options.source));
    if (!is_model && !(options.import.scene.empty() && options.import.variant.empty())) {
        throw Error(fmt::format("{}: --scene and --variant are only for models", options.source));
    }
    SourcedScene loaded = demo ? SourcedScene{demo::create(engine, *demo), {}} : read_file(engine, options);
    Scene& scene = loaded.scene;

    // A model's sky is only a guess from whether it has lights, so whoever describes one starts afresh.
    const auto is_sky = [](const Assignment& assignment) {
        return assignment.key.starts_with("sky.") || (assignment.key == "day.hour" && assignment.value != "auto");
    };
    if (is_model && std::ranges::any_of(options.settings, is_sky)) {
        // An atmosphere is nothing without a sun.
        const auto is_atmosphere = [](const Assignment& assignment) {
            return assignment.key == "sky.mode" && assignment.value == "atmosphere";
        };
        scene.settings().sky = {.default_sun = std::ranges::any_of(options.settings, is_atmosphere)};
    }
    assign(scene.settings(), options.settings);
    for (const ShaderChoice& choice : options.shaders) {
        apply_shader(engine, choice, scene);
    }
    for (const std::filesystem::path& file : options.extensions) {
        scene.add(engine.load_extension(file));
    }
    return loaded;
}

Scene load_scene(const Engine& engine, const SceneOptions& options) {
    return load_sourced_scene(engine, options).scene;
}

} // namespace gloam::cli
