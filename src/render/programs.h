#pragma once

// Compiling pipelines before any frame asks for them.

#include "core/jobs.h"
#include "gpu/device.h"
#include "scene/shader_state.h"

#include <memory>
#include <span>

namespace gloam::render {

/// All that a frame could need with any scene and settings, but for users' shaders.
void compile_built_in_programs(gpu::Device& device, Jobs& jobs);
/// All that these materials and extensions could need. Any thread may call it.
void compile_users_programs(std::span<const std::shared_ptr<const detail::ShaderVersion>> versions, gpu::Device& device,
                            Jobs& jobs);

} // namespace gloam::render
