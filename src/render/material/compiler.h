#pragma once

// Builds the variants of the renderer's shaders that have a user's material or extension in them.

#include "core/cache.h"
#include "core/jobs.h"
#include "scene/shader_state.h"

#include <gloam/error.h>

#include <vector>

namespace gloam::render {

/// Its text is the compiler's own.
class CompileError : public Error {
public:
    using Error::Error;
};

/// Any thread may call it.
std::vector<detail::CompiledKernel> compile_material(const detail::ShaderSource& source, const Cache& cache,
                                                     Jobs& jobs);

} // namespace gloam::render
