#pragma once

// The statements that a `.material` file or an extension has beside its GLSL.

#include "io/material/tokens.h"
#include "scene/shader_state.h"

#include <string>
#include <vector>

namespace gloam::io::material {

/// A value that `vertex()` passes on.
struct Varying {
    std::string type;
    std::string name;
    int size = 1; ///< In floats.
};

struct Declarations {
    std::vector<Varying> varyings;
    std::vector<Token> places; ///< The name of each parameter, and then of each varying.
    std::vector<Token> inputs;
    bool gives_reach = false;
};

/// Takes `parameter`, `option`, `varying`, `input` and `output` statements out of the tokens. Textures are added to
/// `read`.
Declarations take_declarations(Tokens& tokens, detail::ShaderSource& source, std::vector<std::filesystem::path>& read);

} // namespace gloam::io::material
