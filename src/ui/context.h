#pragma once

#include "gpu/device.h"
#include "platform/native_window.h"

struct ImGuiContext;
struct ImPlotContext;

namespace gloam::ui {

/// The ImGui and ImPlot contexts of one window, joined to its events and its device.
class Context {
public:
    /// Makes a context current for its lifetime. Other windows, and the user's program, may have their own.
    class Use {
    public:
        explicit Use(const Context& context);
        ~Use();
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;

    private:
        ImGuiContext* outer_imgui_;
        ImPlotContext* outer_implot_;
    };

    /// `format` is that of the images that it will draw into.
    Context(const platform::NativeWindow& window, gpu::Device& device, VkFormat format);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// One of its own Vulkan calls has failed, and it can draw no more.
    [[nodiscard]] bool has_failed() const;

private:
    void close();

    gpu::Device* device_;
    VkFormat format_;
    ImGuiContext* imgui_ = nullptr;
    ImPlotContext* implot_ = nullptr;
};

} // namespace gloam::ui
