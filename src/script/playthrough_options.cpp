// The options that `menu.options` keeps. Anything may have written the store, so no value in it is trusted.

#include "script/playthrough.h"

#include <algorithm>

namespace gloam::detail {

using level::Json;

void Playthrough::apply_options(std::string_view only) {
    const Json* options = level::member(store.values(), "gloam.options");
    const auto wants = [only](std::string_view key) { return only.empty() || only == key; };
    const auto value = [options](std::string_view key) {
        const Json* found = options != nullptr ? level::member(*options, key) : nullptr;
        return found != nullptr ? *found : Json();
    };
    const auto number = [&](std::string_view key, double low, double high) {
        return value(key).is_number() ? std::clamp(value(key).get<double>(), low, high) : 1;
    };

    for (const std::string group : {"master", "music"}) {
        if (wants(group + "_volume")) {
            soundtrack.audio.set_volume(group, static_cast<float>(number(group + "_volume", 0, 1)));
        }
    }
    if (wants("look_speed") || wants("inverts_look")) {
        scale_look(number("look_speed", 0.2, 3) * glm::dvec2(1, value("inverts_look") == true ? -1 : 1));
    }
    if (wants("full_screen")) {
        is_full_screen = value("full_screen") == true;
    }
    for (int index = 0; const std::string_view name : choice_names(Quality{})) {
        if (only == "quality" && value("quality") == name) {
            level_->scene.settings().quality = static_cast<Quality>(index);
        }
        ++index;
    }
}

void Playthrough::forget_store() {
    store.flush();
    store = {};
    apply_options();
    choose_quality();
}

void Playthrough::choose_quality() {
    level_->scene.settings().quality = own_quality_;
    apply_options("quality");
    if (settings_.adjust) {
        settings_.adjust(level_->scene.settings());
    }
}

void Playthrough::scale_look(const glm::dvec2& speed) {
    for (const auto& [action, axis] : {std::pair("look_x", 0), std::pair("look_y", 1)}) {
        std::vector<InputBinding> bindings = level_->actions().bindings(action);
        for (InputBinding& binding : bindings) {
            binding.scale = std::clamp(binding.scale * speed[axis] / look_speed_[axis], -1e6, 1e6);
        }
        level_->actions().bind(action, std::move(bindings));
    }
    look_speed_ = speed;
}

} // namespace gloam::detail
