#pragma once

#include "api/shader_library.h"
#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"

#include <gloam/engine.h>

#include <atomic>
#include <memory>
#include <mutex>

// Declared only, so that the layers above need know nothing of Vulkan.
namespace gloam::gpu {
class Device;
} // namespace gloam::gpu

namespace gloam::render {
class Assets;
class TextureStore;
} // namespace gloam::render

namespace gloam::detail {

struct EngineState {
    explicit EngineState(EngineSettings engine_settings);
    ~EngineState();
    EngineState(const EngineState&) = delete;
    EngineState& operator=(const EngineState&) = delete;

    /// Opens the device on first use, from any thread. Throws `SystemError` if there is no usable one.
    gpu::Device& device();
    /// The meshes, textures and materials on that device.
    render::Assets& assets();
    /// As `Engine::prepare_pipelines`, on any device.
    void compile_pipelines();

    EngineSettings settings;
    Cache cache;
    Log log;
    Jobs jobs;

private:
    void compile_reloaded(const ShaderLibrary::Version& version);

    std::mutex opening_;
    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<render::TextureStore> textures_;
    std::unique_ptr<render::Assets> assets_;
    std::atomic<bool> has_compiled_pipelines_ = false;

public:
    ShaderLibrary shaders; ///< After the device, which its threads use.
};

} // namespace gloam::detail
