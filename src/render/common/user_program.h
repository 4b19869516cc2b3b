#pragma once

#include "gpu/handles.h"
#include "scene/shader_state.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace gloam::render {

/// The shaders of one version of a user's material or extension.
class UserProgram {
public:
    explicit UserProgram(std::shared_ptr<const detail::ShaderVersion> version) : version_(std::move(version)) {
        for (const detail::CompiledKernel& kernel : version_->kernels) {
            shaders_.push_back({kernel.name, kernel.code});
        }
    }

    [[nodiscard]] const detail::ShaderSource& source() const { return version_->source; }

    /// `standard` itself if the material changes nothing in it.
    [[nodiscard]] const gpu::Shader& variant_of(const gpu::Shader& standard) const {
        const auto own = std::ranges::find(shaders_, standard.name, &gpu::Shader::name);
        return own != shaders_.end() ? *own : standard;
    }
    const gpu::Shader& variant_of(gpu::Shader&&) const = delete;
    /// Of an extension.
    [[nodiscard]] const gpu::Shader& only_shader() const { return shaders_.front(); }

private:
    std::shared_ptr<const detail::ShaderVersion> version_;
    std::vector<gpu::Shader> shaders_;
};

} // namespace gloam::render
