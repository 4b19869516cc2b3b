#include "editor/panels/commands.h"

#include <imgui_internal.h>

#include <algorithm>
#include <ranges>

namespace gloam::editor {
namespace {

std::string_view bare_name(const Command& command) {
    return command.name.substr(command.name.starts_with('-') ? 1 : 0);
}

std::string text_of(ImGuiKeyChord chord) {
    std::string text;
    for (const auto& [modifier, name] :
         {std::pair(ImGuiMod_Ctrl, "Ctrl+"), {ImGuiMod_Alt, "Alt+"}, {ImGuiMod_Shift, "Shift+"}}) {
        text += (chord & modifier) != 0 ? name : "";
    }
    return text + ImGui::GetKeyName(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_));
}

/// In a long frame they may have been let go since.
ImGuiKeyChord modifiers_with(ImGuiKey key) {
    ImGuiKeyChord now = ImGui::GetIO().KeyMods;
    for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail | std::views::reverse) {
        if (event.Type != ImGuiInputEventType_Key) {
            continue;
        }
        if (event.Key.Key == key && event.Key.Down) {
            return now;
        }
        now ^= event.Key.Key & ImGuiMod_Mask_;
    }
    return ImGui::GetIO().KeyMods;
}

} // namespace

Lock::Lock(const Session& session) {
    ImGui::BeginDisabled(session.game.has_value());
    ImGui::PushItemFlag(ImGuiItemFlags_Disabled, session.game || session.is_dragging());
}

Lock::~Lock() {
    ImGui::PopItemFlag();
    ImGui::EndDisabled();
}

Commands::Commands(Desk& desk) : desk_(&desk), all_(make_commands(desk)) {
    all_.push_back(
        {"Edit", "-Find a command", {ImGuiKey_F3, ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_P}, [this] { search(); }});
}

const Command& Commands::find(std::string_view name) const {
    return all_.at(static_cast<std::size_t>(std::ranges::find(all_, name, bare_name) - all_.begin()));
}

bool Commands::allows(const Command& command) const {
    const Session& session = desk_->session;
    const bool suits_play = command.menu == "Play" || bare_name(command) == "Quit" || bare_name(command) == "Panels";
    return !session.dialog && !session.is_dragging() && (!session.game || suits_play) &&
           (!command.is_possible || command.is_possible());
}

/// Godot and Blender disagree about R.
std::vector<ImGuiKeyChord> Commands::keys_of(const Command& command) const {
    if (desk_->session.preferences.has_godot_keys) {
        for (const auto& [name, key] : {std::pair<std::string_view, ImGuiKeyChord>("Scale gizmo", ImGuiKey_R),
                                        {"Own axes", ImGuiKey_T},
                                        {"Turn", ImGuiMod_Shift | ImGuiKey_R},
                                        {"Add", ImGuiMod_Ctrl | ImGuiKey_A},
                                        {"Select all", ImGuiKey_A}}) {
            if (bare_name(command) == name) {
                return {key};
            }
        }
    }
    return command.keys;
}

std::string Commands::key_text(const Command& command) const {
    const std::vector<ImGuiKeyChord> keys = keys_of(command);
    return keys.empty() ? "" : text_of(keys.front());
}

void Commands::run(std::string_view name) const {
    desk_->session.later([this, &command = find(name)] {
        if (allows(command)) {
            command.act();
        }
    });
}

std::string Commands::tip(std::string_view name) const {
    return std::string(name) + "  (" + key_text(find(name)) + ')';
}

void Commands::take_keys() const {
    if (const Command& save = find("Save");
        ImGui::GetIO().WantTextInput && allows(save) && ImGui::IsKeyChordPressed(save.keys.front())) {
        // What is being typed takes effect first, later in this frame.
        ImGui::ClearActiveID();
        desk_->session.later([this] { run("Save"); });
        return;
    }
    if (ImGui::GetIO().WantTextInput || ImGui::IsAnyItemActive() || desk_->is_flying || desk_->picker.is_opening() ||
        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        return;
    }
    for (const Command& command : all_) {
        const auto is_pressed = [&](ImGuiKeyChord chord) {
            const bool repeats =
                bare_name(command) == "Undo" || bare_name(command) == "Redo" || bare_name(command).ends_with(" brush");
            const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
            return ImGui::IsKeyPressed(key, repeats) && modifiers_with(key) == (chord & ImGuiMod_Mask_);
        };
        if (std::ranges::any_of(keys_of(command), is_pressed) && allows(command)) {
            run(bare_name(command));
            return;
        }
    }
}

void Commands::show_menu(std::string_view menu) const {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(7)});
    for (const Command& command : all_) {
        if (command.menu != menu) {
            continue;
        }
        if (command.name.starts_with('-')) {
            ImGui::Separator();
        }
        if (ImGui::MenuItem(std::string(bare_name(command)).c_str(), key_text(command).c_str(),
                            command.is_on && command.is_on(), allows(command))) {
            run(bare_name(command));
        }
    }
    ImGui::PopStyleVar();
    ui::close_popup_on_escape();
}

void Commands::search() const {
    std::vector<Picker::Item> items;
    for (const Command& command : all_) {
        if (allows(command)) {
            items.push_back({"", std::string(bare_name(command)), key_text(command),
                             [this, &command] { run(bare_name(command)); }});
        }
    }
    desk_->picker.open("Find a command", std::move(items));
}

} // namespace gloam::editor
