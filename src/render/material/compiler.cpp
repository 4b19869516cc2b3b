#include "render/material/compiler.h"

#include "generated/render_shaders.h"

#include <fmt/format.h>
#include <shaderc/shaderc.hpp>

#include <algorithm>
#include <deque>
#include <memory>
#include <ranges>

namespace gloam::render {
namespace {

using Code = std::vector<std::uint32_t>;

/// Those of the renderer's shaders that would differ with this material, or the one that runs this extension.
std::vector<std::string_view> kernels_for(const detail::ShaderSource& source) {
    if (source.use == detail::ShaderUse::extension) {
        return {source.pass ? "extensions/run_pass.comp" : "gi/run_module.comp"};
    }
    using namespace shaders;
    std::vector kernels{&resolve_textured, &resolve_textured_layered, &shade_forward,      &shade_forward_every_light,
                        &shade_fragments,  &fill_voxels_paint,        &stamp_voxels_paint, &speck_voxels_paint};
    if (source.has_vertex || source.has_coverage) {
        kernels.insert(kernels.end(),
                       {&triangles_ids_cutout, &triangles_depth_cutout, &tiles_ids_cutout, &tiles_depth_cutout,
                        &draw_vert_ids_cutout, &draw_vert_depth_cutout, &draw_frag_ids_cutout, &draw_frag_depth_cutout,
                        &fill_voxels, &stamp_voxels, &speck_voxels});
    }
    if (source.has_vertex) {
        kernels.insert(kernels.end(), {&triangles, &triangles_ids, &triangles_depth, &triangles_fragments, &motion,
                                       &setup, &draw_vert_ids, &draw_vert_depth, &find_touches});
    }
    std::vector<std::string_view> names(kernels.size());
    std::ranges::transform(kernels, names.begin(), &gpu::Shader::name);
    return names;
}

std::string_view embedded_text(std::string_view path) {
    const auto found = std::ranges::find(shaders::sources, path, &gpu::ShaderText::path);
    return found != shaders::sources.end() ? found->text : "";
}

class EmbeddedIncluder : public shaderc::CompileOptions::IncluderInterface {
public:
    shaderc_include_result* GetInclude(const char* path, shaderc_include_type, const char*, std::size_t) override {
        const std::string_view text = embedded_text(path);
        const std::string& name = names_.emplace_back(text.empty() ? "" : path);
        return &results_.emplace_back(name.data(), name.size(), text.data(), text.size(), nullptr);
    }
    void ReleaseInclude(shaderc_include_result*) override {}

private:
    std::deque<std::string> names_;
    std::deque<shaderc_include_result> results_;
};

/// A kernel's name is its file and its macros, as in `raster/tiles.comp+IDS+CUTOUT`.
Code compile(std::string_view kernel, const detail::ShaderSource& source) {
    const std::string_view file = kernel.substr(0, kernel.find('+'));
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
    options.SetIncluder(std::make_unique<EmbeddedIncluder>());
    options.SetSuppressWarnings();
    for (const auto macro : std::views::split(kernel, '+') | std::views::drop(1)) {
        options.AddMacroDefinition(std::string(macro.begin(), macro.end()));
    }
    options.AddMacroDefinition("HAS_SURFACE");
    options.AddMacroDefinition(source.has_vertex ? "HAS_VERTEX" : "NO_VERTEX");
    options.AddMacroDefinition(source.has_coverage ? "HAS_COVERAGE" : "NO_COVERAGE");

    shaderc_shader_kind kind = shaderc_compute_shader;
    if (!file.ends_with(".comp")) {
        kind = file.ends_with(".vert") ? shaderc_vertex_shader : shaderc_fragment_shader;
    }
    const std::string_view own = embedded_text(fmt::format("render/{}", file));
    const std::string text =
        source.use == detail::ShaderUse::extension
            ? fmt::format("{}\n{}", own, source.glsl)
            : fmt::format(
                  "{}\n#include \"render/material/offered.glsl\"\n{}\n#include \"render/material/hooks.glsl\"\n", own,
                  source.glsl);
    const shaderc::SpvCompilationResult result = shaderc::Compiler().CompileGlslToSpv(text, kind, "engine", options);
    if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
        throw CompileError(result.GetErrorMessage());
    }
    return {result.begin(), result.end()};
}

bool is_spirv(const Code& code) {
    constexpr std::uint32_t magic = 0x07230203;
    constexpr std::size_t header_words = 5;
    std::size_t at = header_words;
    while (at < code.size() && code[at] >> 16U != 0) {
        at += code[at] >> 16U;
    }
    return at == code.size() && at > header_words && code[0] == magic;
}

} // namespace

std::string fingerprint(const detail::ShaderSource& source) {
    Content content{bytes_in(source.glsl)};
    for (const gpu::ShaderText& engine_source : shaders::sources) {
        content.push_back(bytes_in(engine_source.text));
    }
    return digest_of(content);
}

std::vector<detail::CompiledKernel> compile_material(const detail::ShaderSource& source, const Cache& cache,
                                                     Jobs& jobs) {
    const std::vector<std::string_view> kernels = kernels_for(source);
    const std::string key = fingerprint(source);
    std::vector<detail::CompiledKernel> compiled(kernels.size());
    const auto build = [&](std::size_t index) {
        const std::string_view name = kernels[index];
        compiled[index] = {std::string(name), cache.get(Cache::Kind::materials, {bytes_in(key), bytes_in(name)},
                                                        [&] { return compile(name, source); })};
    };
    build(0); // a mistake shows in the first already
    jobs.parallel_for(kernels.size() - 1, [&](std::size_t index) { build(index + 1); });
    return compiled;
}

std::vector<std::byte> store_kernels(const std::vector<detail::CompiledKernel>& kernels) {
    Packer packer;
    for (detail::CompiledKernel kernel : kernels) {
        transfer(packer, kernel.code);
    }
    return std::move(packer.bytes);
}

std::vector<detail::CompiledKernel> restore_kernels(const detail::ShaderSource& source,
                                                    std::span<const std::byte> bytes) {
    Unpacker unpacker{bytes};
    std::vector<detail::CompiledKernel> kernels;
    for (const std::string_view name : kernels_for(source)) {
        Code& code = kernels.emplace_back(std::string(name)).code;
        transfer(unpacker, code);
        if (!is_spirv(code)) {
            throw Error("its compiled code is damaged");
        }
    }
    return kernels;
}

} // namespace gloam::render
