#include "ui/context.h"

#include "ui/theme.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>
#include <implot.h>

namespace gloam::ui {
namespace {

/// Of vertices: one for each frame in flight, and one being filled.
constexpr std::uint32_t buffer_count = 3;

/// A failure leaves the backend with handles that it has already destroyed, so the context is marked.
void check_backend(VkResult result) {
    if (result < 0) {
        ImGui::GetIO().UserData = ImGui::GetCurrentContext();
    }
    gpu::check(result, "draw the panels");
}

void start_vulkan_backend(gpu::Device& device, const VkFormat& format) {
    ImGui_ImplVulkan_InitInfo info{
        .ApiVersion = VK_API_VERSION_1_3,
        .Instance = device.adapter().instance->handle(),
        .PhysicalDevice = device.adapter().handle,
        .Device = device.handle(),
        .QueueFamily = device.adapter().queue_family,
        .Queue = device.queue(),
        .DescriptorPoolSize = IMGUI_IMPL_VULKAN_MINIMUM_IMAGE_SAMPLER_POOL_SIZE,
        .MinImageCount = buffer_count,
        .ImageCount = buffer_count,
        .UseDynamicRendering = true,
        .PipelineRenderingCreateInfo = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                        .colorAttachmentCount = 1,
                                        .pColorAttachmentFormats = &format},
        .CheckVkResultFn = check_backend};
    ImGui_ImplVulkan_Init(&info);
}

} // namespace

Context::Use::Use(const Context& context)
    : outer_imgui_(ImGui::GetCurrentContext()), outer_implot_(ImPlot::GetCurrentContext()) {
    ImGui::SetCurrentContext(context.imgui_);
    ImPlot::SetCurrentContext(context.implot_);
}

Context::Use::~Use() {
    ImGui::SetCurrentContext(outer_imgui_);
    ImPlot::SetCurrentContext(outer_implot_);
}

Context::Context(const platform::NativeWindow& window, gpu::Device& device, VkFormat format)
    : device_(&device), format_(format) {
    const Use none(*this); // A context made while there is no current one becomes that.
    imgui_ = ImGui::CreateContext();
    implot_ = ImPlot::CreateContext();
    try {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.LogFilename = nullptr;
        io.ConfigDragClickToInputText = true;
        io.ConfigDebugHighlightIdConflicts = false;
        load_font();
        // It passes each event on to the window's own callbacks.
        ImGui_ImplGlfw_InitForVulkan(window.handle(), true);
        start_vulkan_backend(device, format_);
    } catch (...) {
        close();
        throw;
    }
}

Context::~Context() {
    close();
}

bool Context::has_failed() const {
    const Use use(*this);
    return ImGui::GetIO().UserData != nullptr;
}

void Context::close() {
    vkQueueWaitIdle(device_->queue());
    const Use use(*this);
    if (has_failed()) {
        ImGui::GetIO().BackendRendererUserData = nullptr; // What it holds goes with the device.
    } else if (ImGui::GetIO().BackendRendererUserData != nullptr) {
        ImGui_ImplVulkan_Shutdown();
    }
    if (ImGui::GetIO().BackendPlatformUserData != nullptr) {
        ImGui_ImplGlfw_Shutdown();
    }
    ImPlot::DestroyContext(implot_);
    ImGui::DestroyContext(imgui_);
}

} // namespace gloam::ui
