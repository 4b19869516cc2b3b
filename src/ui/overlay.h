#pragma once

#include "gpu/swapchain.h"
#include "platform/events.h"
#include "ui/context.h"
#include "ui/panel_state.h"

#include <gloam/panel.h>

#include <functional>
#include <map>
#include <string>

namespace gloam::ui {

/// The panels over one window's picture.
class Overlay {
public:
    Overlay(const platform::NativeWindow& window, gpu::Device& device, VkFormat format);

    /// Takes in the events that the window has gathered, and tells which of them were meant for a panel.
    platform::Claims begin_frame();
    void panel(const PanelSettings& settings, const std::function<void(Panel&)>& contents);
    /// Calls `contents` within this frame of the ImGui context.
    void lay_out(const std::function<void()>& contents);
    /// The commands that draw the frame's panels into an image of that size; empty if there are none.
    gpu::Swapchain::Overlay end_frame(Size size);

private:
    void refuse_inside_panel() const;
    void begin_panel(const PanelSettings& settings);
    void end_panel(PanelCorner corner);

    const platform::NativeWindow* window_;
    gpu::Device* device_;
    Context context_;
    std::map<std::string, detail::PanelState> panels_;
    std::map<PanelCorner, float> heights_; ///< Taken by this frame's panels so far.
    float scale_ = 0;
    bool in_frame_ = false;
    bool in_panel_ = false;
};

} // namespace gloam::ui
