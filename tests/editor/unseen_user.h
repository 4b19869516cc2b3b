#pragma once

#include "editor/panels/interface.h"

#include <imgui.h>

#include <functional>

namespace gloam::test {

/// Works the editor's panels by mouse and keys, with no window and no device.
class UnseenUser {
public:
    explicit UnseenUser(editor::Session& session) : interface_(session) {
        io().IniFilename = nullptr;
        io().DisplaySize = {1440, 900};
        io().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
        io().ConfigDragClickToInputText = true;
        io().Fonts->AddFontDefault();
        wait();
        wait();
    }
    ~UnseenUser() { ImGui::DestroyContext(context_); }
    UnseenUser(const UnseenUser&) = delete;
    UnseenUser& operator=(const UnseenUser&) = delete;

    static ImGuiIO& io() { return ImGui::GetIO(); }

    /// One frame.
    void wait() {
        around_frame([&] {
            io().DeltaTime = seconds;
            ImGui::NewFrame();
            interface_.show(seconds);
            ImGui::Render();
        });
    }

    [[nodiscard]] glm::dvec2 in_window(const glm::dvec2& pixel) const {
        return pixel + glm::dvec2(interface_.picture().corner);
    }

    void move(const glm::dvec2& place) {
        io().AddMousePosEvent(static_cast<float>(place.x), static_cast<float>(place.y));
        wait();
        wait();
    }
    void hold(bool is_down, ImGuiMouseButton button = ImGuiMouseButton_Left) {
        io().AddMouseButtonEvent(button, is_down);
        wait();
    }
    void drag(const glm::dvec2& from, const glm::dvec2& to, ImGuiMouseButton button = ImGuiMouseButton_Left) {
        move(from);
        hold(true, button);
        move((from + to) / 2.0);
        move(to);
        hold(false, button);
    }
    void click(const glm::dvec2& place) { drag(place, place); }

    void tap(ImGuiKeyChord chord) {
        for (const bool is_down : {true, false}) {
            for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt}) {
                io().AddKeyEvent(modifier, is_down && (chord & modifier) != 0);
            }
            io().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), is_down);
            wait();
        }
    }
    void type(const char* text) {
        io().AddInputCharactersUTF8(text);
        wait();
    }

    float seconds = 0.1F; ///< Of each frame.
    std::function<void(const std::function<void()>&)> around_frame = [](const auto& frame) { frame(); };

private:
    ImGuiContext* context_ = ImGui::CreateContext();
    editor::Interface interface_;
};

} // namespace gloam::test
