#pragma once

#include <string_view>

namespace gloam::platform {

/// Keeps GLFW, which has one connection to the display for the whole process, running.
class Display {
public:
    /// Throws `SystemError` if there is no display.
    Display();
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
};

/// Throws `SystemError`, as in "cannot ACTION: CAUSE", for GLFW's last failure.
[[noreturn]] void fail(std::string_view action);

} // namespace gloam::platform
