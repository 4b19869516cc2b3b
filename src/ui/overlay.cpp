#include "ui/overlay.h"

#include "core/access.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::ui {
namespace {

constexpr float panel_ems = 21;
constexpr float margin_ems = 0.7F;

/// The backend submits these itself, without regard for the frames in flight.
void update_textures(const ImDrawData& data, gpu::Device& device) {
    for (ImTextureData* texture : *data.Textures) {
        if (texture->Status != ImTextureStatus_OK) {
            gpu::check(vkQueueWaitIdle(device.queue()), "finish a frame");
            ImGui_ImplVulkan_UpdateTexture(texture);
        }
    }
}

} // namespace

Overlay::Overlay(const platform::NativeWindow& window, gpu::Device& device, VkFormat format)
    : window_(&window), device_(&device), context_(window, device, format) {}

platform::Claims Overlay::begin_frame() {
    refuse_inside_panel();
    const Context::Use use(context_);
    if (std::exchange(in_frame_, true)) {
        ImGui::EndFrame();
    }
    if (const float scale = window_->content_scale(); scale != scale_) {
        scale_ = scale;
        apply_theme(scale);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags &= ~ImGuiConfigFlags_NoMouse;
    io.ConfigFlags |= window_->mouse_captured() ? ImGuiConfigFlags_NoMouse : 0;
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    heights_.clear();
    return {.mouse = io.WantCaptureMouse,
            .keyboard = io.WantCaptureKeyboard || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)};
}

void Overlay::lay_out(const std::function<void()>& contents) {
    refuse_inside_panel();
    if (!in_frame_) {
        begin_frame();
    }
    const Context::Use use(context_);
    contents();
}

void Overlay::panel(const PanelSettings& settings, const std::function<void(Panel&)>& contents) {
    lay_out([&] {
        begin_panel(settings);
        try {
            if (heading(settings.title, true, ImGui::GetColorU32(accent_color))) {
                const IdScope id("contents");
                auto panel = detail::Access::make<Panel>(panels_[settings.title]);
                contents(panel);
            }
        } catch (...) {
            end_panel(settings.corner);
            throw;
        }
        end_panel(settings.corner);
    });
}

gpu::Swapchain::Overlay Overlay::end_frame(Size size) {
    refuse_inside_panel();
    if (context_.has_failed()) {
        throw SystemError("cannot draw the panels: the GPU ran out of memory or was lost in an earlier frame");
    }
    const Context::Use use(context_);
    if (std::exchange(in_frame_, false)) {
        ImGui::Render();
    }
    ImDrawData* data = ImGui::GetDrawData();
    if (data == nullptr || data->TotalVtxCount == 0) {
        return nullptr;
    }
    if (data->Textures != nullptr) {
        update_textures(*data, *device_);
        data->Textures = nullptr;
    }
    // The window may have been resized since the frame began.
    data->DisplaySize = {static_cast<float>(size.width) / data->FramebufferScale.x,
                         static_cast<float>(size.height) / data->FramebufferScale.y};
    return [this, data](VkCommandBuffer commands) {
        const Context::Use recording(context_);
        ImGui_ImplVulkan_RenderDrawData(data, commands);
    };
}

void Overlay::refuse_inside_panel() const {
    if (in_panel_) {
        throw Error("a panel's contents cannot call next_frame, panel or draw on its window");
    }
}

void Overlay::begin_panel(const PanelSettings& settings) {
    const bool at_right = settings.corner == PanelCorner::top_right || settings.corner == PanelCorner::bottom_right;
    const bool at_bottom = settings.corner == PanelCorner::bottom_left || settings.corner == PanelCorner::bottom_right;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = std::round(em(margin_ems));
    const float inset = margin + heights_[settings.corner];
    // Two panels still fit side by side in a narrow window, until they would be useless.
    const float width = std::round(std::clamp((screen.x - (3 * margin)) / 2, em(panel_ems * 0.7F), em(panel_ems)));

    ImGui::SetNextWindowPos({at_right ? screen.x - margin : margin, at_bottom ? screen.y - inset : inset},
                            ImGuiCond_Always, {at_right ? 1.0F : 0.0F, at_bottom ? 1.0F : 0.0F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - inset - margin, em(3))});
    ImGui::Begin(fmt::format("panel {}", std::hash<std::string>()(settings.title)).c_str(), nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    in_panel_ = true;
}

void Overlay::end_panel(PanelCorner corner) {
    heights_[corner] += ImGui::GetWindowHeight() + std::round(em(margin_ems));
    ImGui::End();
    in_panel_ = false;
}

} // namespace gloam::ui
