#pragma once

#include "api/shader_library.h"
#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"

#include <gloam/engine.h>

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

    EngineSettings settings;
    Cache cache;
    Log log;
    Jobs jobs;
    ShaderLibrary shaders;

private:
    std::mutex opening_;
    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<render::TextureStore> textures_;
    std::unique_ptr<render::Assets> assets_;
};

} // namespace gloam::detail
