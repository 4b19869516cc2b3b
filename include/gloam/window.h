#pragma once

#include <gloam/geometry.h>

#include <string>

namespace gloam {

struct WindowSettings {
    std::string title = "Gloam";
    Size size{1280, 720};
    bool vsync = true;
};

class Window {};

} // namespace gloam
