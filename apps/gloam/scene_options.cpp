#include "scene_options.h"

#include "demo/demo.h"
#include "values.h"

#include <fmt/format.h>

#include <algorithm>

namespace gloam::cli {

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
    const bool names_mode = std::ranges::find(assignments, "sky.mode", &Assignment::key) != assignments.end();
    for (const auto& [key, value] : assignments) {
        settings.set(key, value);
        if (key == "sky.hdri" && !value.empty() && !names_mode) {
            settings.sky.mode = SkyMode::hdri;
        }
    }
}

std::optional<std::string_view> demo_name(std::string_view source) {
    constexpr std::string_view prefix = "demo:";
    return source.starts_with(prefix) ? std::optional(source.substr(prefix.size())) : std::nullopt;
}

Scene load_scene(const Engine& engine, const SceneOptions& options) {
    const std::optional demo = demo_name(options.source);
    if (demo && !(options.import.scene.empty() && options.import.variant.empty())) {
        throw Error(fmt::format("{}: --scene and --variant are only for files", options.source));
    }
    Scene scene = demo ? demo::create(engine, *demo) : engine.load_scene(parse_path(options.source), options.import);

    // A model's sky is only a guess from whether it has lights, so whoever describes one starts afresh.
    const auto is_sky = [](const Assignment& assignment) { return assignment.key.starts_with("sky."); };
    if (!demo && std::ranges::any_of(options.settings, is_sky)) {
        scene.settings().sky = {.default_sun = false};
    }
    assign(scene.settings(), options.settings);
    return scene;
}

} // namespace gloam::cli
