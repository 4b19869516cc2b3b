#pragma once

// Which versions and extensions of glTF are read.

#include "io/gltf/warnings.h"
#include "io/json.h"

namespace gloam::io::gltf {

class Document;

/// Throws `Error` if the file needs a version or an extension that cannot be read.
void check_requirements(const Json& root);

bool is_required(const Document& document, std::string_view extension);

/// Names what the file uses, can do without, and will not get.
void warn_of_ignored_extensions(const Document& document, Warnings& warnings);

} // namespace gloam::io::gltf
