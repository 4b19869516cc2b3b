#pragma once

#include "scene/shader_state.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::io {

/// Reads a `.material` file. Throws `Error` with file, line and cause. Either way `read` gains each file
/// that was tried, so that a caller can watch them.
detail::ShaderSource load_material_source(const std::filesystem::path& path, std::vector<std::filesystem::path>& read);

/// Likewise for a GI module or a pass.
detail::ShaderSource load_extension_source(const std::filesystem::path& path, std::vector<std::filesystem::path>& read);

/// Puts the user's own files and names back into a compiler's messages about `source.glsl`.
std::string explain_compile_errors(const detail::ShaderSource& source, std::string_view messages);

} // namespace gloam::io
