#pragma once

#include "api/shader_library.h"
#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"
#include "gpu/device.h"
#include "render/scene/assets.h"

#include <gloam/engine.h>

#include <memory>
#include <mutex>

namespace gloam::detail {

struct EngineState {
    explicit EngineState(EngineSettings engine_settings);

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
