#include "io/model.h"

#include "core/files.h"
#include "core/text.h"
#include "io/assimp.h"
#include "io/gltf.h"
#include "io/project.h"

#include <fmt/format.h>

#include <fstream>
#include <optional>

namespace gloam::io {
namespace {

using assimp::Format;

/// Empty if the file cannot be read. Its reader then says why.
std::string read_start(const std::filesystem::path& path) {
    constexpr std::size_t length = 1024;
    if (!status_of(path).is_file) {
        return {};
    }
    if (const auto project = project_of(path); project && !project->is_plain_folder()) {
        return std::string(as_text(read_input(path)).substr(0, length));
    }
    std::string start(length, '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(start.data(), static_cast<std::streamsize>(start.size()));
    start.resize(static_cast<std::size_t>(stream.gcount()));
    return start;
}

/// OBJ and STL have none that is certain.
std::optional<Format> format_by_signature(std::string_view start) {
    if (start.starts_with("Kaydara FBX Binary") || start.starts_with("; FBX")) {
        return Format::fbx;
    }
    if (start.starts_with("ply\n") || start.starts_with("ply\r")) {
        return Format::ply;
    }
    if (start.starts_with('<') && start.find("<COLLADA") != std::string_view::npos) {
        return Format::collada;
    }
    return std::nullopt;
}

std::optional<Format> format_by_extension(std::string_view extension) {
    for (const Format format : assimp::formats) {
        if (extension == assimp::extension_of(format)) {
            return format;
        }
    }
    return std::nullopt;
}

} // namespace

Model load_model(const std::filesystem::path& path, const ImportSettings& settings, Jobs& jobs, Log& log,
                 const Cache& cache) {
    const std::string bytes = read_start(path);
    const std::string_view start = trimmed(without_byte_order_mark(bytes));
    const std::string extension = lower_case(display(path.extension()));
    const std::optional<Format> by_extension = format_by_extension(extension);
    // The header of a binary STL file is free text.
    const bool looks_like_gltf = by_extension != Format::stl && (start.starts_with("glTF") || start.starts_with('{'));
    const std::optional<Format> by_signature = format_by_signature(start);
    const std::optional<Format> format = by_signature ? by_signature : by_extension;

    if (looks_like_gltf || (!format && (start.empty() || extension == ".gltf" || extension == ".glb"))) {
        return load_gltf(path, settings, jobs, log, cache);
    }
    if (!format) {
        throw Error(located(display(path), "this is not a model in a format that can be read: glTF (.gltf, .glb), "
                                           "FBX, OBJ, Collada (.dae), PLY or STL"));
    }
    if (!settings.variant.empty() || (!settings.scene.empty() && settings.scene != "0")) {
        throw Error(located(display(path), fmt::format("{} files have no scenes or variants to choose from",
                                                       assimp::name_of(*format))));
    }
    return load_with_assimp(path, *format, jobs, log, cache);
}

} // namespace gloam::io
