#pragma once

#include "io/material/tokens.h"

#include <functional>
#include <set>
#include <string>

namespace gloam::io::material {

using Names = std::set<std::string, std::less<>>;

/// The macros, types, functions and constants that the code declares outside any function. Throws `Error`
/// for GLSL that would compile, or fail obscurely, but cannot work here.
Names global_names(const Tokens& tokens);

/// Likewise for the mistakes that only a material can make.
void check_material_code(const Tokens& tokens);

} // namespace gloam::io::material
