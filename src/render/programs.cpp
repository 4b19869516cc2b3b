#include "render/programs.h"

#include "generated/render_shader_list.h"
#include "gpu/pipelines.h"
#include "render/common/user_program.h"

#include <algorithm>
#include <deque>
#include <string_view>
#include <vector>

namespace gloam::render {
namespace {

/// SPIR-V declares its capabilities straight after its header.
bool needs_64_bit_atomics(const gpu::Shader& shader) {
    constexpr std::size_t header_words = 5;
    constexpr std::uint32_t declares_capability = 0x0002'0011;
    constexpr std::uint32_t int64_atomics = 12;
    const std::span<const std::uint32_t> code = shader.code;
    for (std::size_t at = header_words; at + 1 < code.size() && code[at] == declares_capability; at += 2) {
        if (code[at + 1] == int64_atomics) {
            return true;
        }
    }
    return false;
}

/// `+IDS+GRASS` of `raster/draw.vert+IDS+GRASS`.
std::string_view macros_of(const gpu::Shader& shader) {
    return shader.name.substr(std::min(shader.name.find('+'), shader.name.size()));
}

bool is_of_stage(const gpu::Shader& shader, std::string_view extension) {
    return shader.name.substr(0, shader.name.find('+')).ends_with(extension);
}

/// A vertex shader goes with the fragment shader that shares most of its first macros, if there is one.
gpu::Program drawing_with(const gpu::Shader& vertex, const UserProgram* owner) {
    gpu::Program program{.vertex = &vertex};
    for (const gpu::Shader* shader : shaders::all) {
        if (is_of_stage(*shader, ".frag") && macros_of(vertex).starts_with(macros_of(*shader)) &&
            (program.fragment == nullptr || shader->name.size() > program.fragment->name.size())) {
            program.fragment = owner != nullptr ? &owner->variant_of(*shader) : shader;
        }
    }
    if (macros_of(vertex).starts_with("+IDS")) {
        program.color = gpu::Format::r32ui;
    }
    return program;
}

void add_program_of(const gpu::Shader& shader, const UserProgram* owner, const gpu::Adapter& adapter,
                    std::vector<gpu::Program>& programs) {
    if (is_of_stage(shader, ".vert")) {
        programs.push_back(drawing_with(shader, owner));
    } else if (is_of_stage(shader, ".comp") && (adapter.has_64_bit_atomics || !needs_64_bit_atomics(shader))) {
        programs.push_back({.compute = &shader});
    }
}

} // namespace

void compile_built_in_programs(gpu::Device& device, Jobs& jobs) {
    std::vector<gpu::Program> programs;
    for (const gpu::Shader* shader : shaders::all) {
        add_program_of(*shader, nullptr, device.adapter(), programs);
    }
    device.pipelines().compile(programs, jobs);
}

void compile_users_programs(std::span<const std::shared_ptr<const detail::ShaderVersion>> versions, gpu::Device& device,
                            Jobs& jobs) {
    std::deque<UserProgram> owners;
    std::vector<gpu::Program> programs;
    for (const std::shared_ptr<const detail::ShaderVersion>& version : versions) {
        const UserProgram& owner = owners.emplace_back(version);
        for (const detail::CompiledKernel& kernel : version->kernels) {
            const gpu::Shader namesake{.name = kernel.name};
            add_program_of(owner.variant_of(namesake), &owner, device.adapter(), programs);
        }
    }
    device.pipelines().compile(programs, jobs);
}

} // namespace gloam::render
