#pragma once

#include "core/text.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace gloam::script {

/// The module that the engine itself holds.
inline constexpr std::string_view ai_module = "gloam.ai";

/// The path, from the project's folder, that `require` means by this.
inline std::string module_path(std::string_view reference) {
    std::string name(reference);
    if (!lower_case(name).ends_with(".lua")) {
        if (name.find_first_of("/\\") == std::string::npos) {
            std::ranges::replace(name, '.', '/');
        }
        name += ".lua";
    }
    return name;
}

} // namespace gloam::script
