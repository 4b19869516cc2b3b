#pragma once

// Builds the variants of the renderer's shaders that have a user's material or extension in them.

#include "core/cache.h"
#include "core/jobs.h"
#include "scene/shader_state.h"

#include <gloam/error.h>

#include <span>
#include <string>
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

/// A digest of all that those depend on.
std::string fingerprint(const detail::ShaderSource& source);

/// For a pack: each kernel as its count of 32-bit words and then those.
std::vector<std::byte> store_kernels(const std::vector<detail::CompiledKernel>& kernels);
/// Throws `Error` unless the bytes are as many SPIR-V modules as the source needs, each of whole instructions.
std::vector<detail::CompiledKernel> restore_kernels(const detail::ShaderSource& source,
                                                    std::span<const std::byte> bytes);

} // namespace gloam::render
