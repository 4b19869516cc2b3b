#include "io/gltf/features.h"

#include "io/gltf/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::io::gltf {
namespace {

bool is_supported(std::string_view extension) {
    constexpr std::array supported{"EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
                                   "EXT_texture_webp",           "KHR_draco_mesh_compression",
                                   "KHR_lights_punctual",        "KHR_materials_anisotropy",
                                   "KHR_materials_clearcoat",    "KHR_materials_emissive_strength",
                                   "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
                                   "KHR_materials_sheen",        "KHR_materials_specular",
                                   "KHR_materials_transmission", "KHR_materials_unlit",
                                   "KHR_materials_variants",     "KHR_materials_volume",
                                   "KHR_mesh_quantization",      "KHR_meshopt_compression",
                                   "KHR_texture_basisu", // by its fallback images
                                   "KHR_texture_transform",      "MSFT_texture_dds"};
    return std::ranges::find(supported, extension) != supported.end();
}

} // namespace

void check_requirements(const Json& root) {
    const Json version = root["asset"]["version"];
    if (!version) {
        version.fail("is missing, so this is not a glTF file");
    }
    if (!version.text().starts_with("2.")) {
        version.fail(fmt::format("this is glTF {}, and only 2.0 can be read", excerpt(version.text())));
    }
    if (const Json least = root["asset"]["minVersion"]; least.text_or("2.0") != "2.0") {
        least.fail(fmt::format("the file needs glTF {}, and only 2.0 can be read", excerpt(least.text())));
    }
    for (const Json& extension : root["extensionsRequired"].elements()) {
        if (!is_supported(extension.text())) {
            extension.fail(fmt::format("the required extension {} is not supported; export the file without it",
                                       excerpt(extension.text())));
        }
    }
}

bool is_required(const Document& document, std::string_view extension) {
    return std::ranges::any_of(document["extensionsRequired"].elements(),
                               [&](const Json& name) { return name.text() == extension; });
}

void warn_of_ignored_extensions(const Document& document, Warnings& warnings) {
    for (const Json& extension : document["extensionsUsed"].elements()) {
        if (!is_supported(extension.text())) {
            warnings.add_once(
                extension, fmt::format("the extension {} is not supported and is ignored", excerpt(extension.text())));
        }
    }
}

} // namespace gloam::io::gltf
