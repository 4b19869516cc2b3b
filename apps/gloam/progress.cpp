#include "progress.h"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gloam::cli {

Progress::Progress(std::string label) : label_(std::move(label)), on_terminal_(isatty(fileno(stderr)) != 0) {
    show(0);
}

Progress::~Progress() {
    if (on_terminal_) {
        std::cerr << "\033[K";
    }
}

void Progress::show(double fraction) {
    // The cursor is left at the start, so that any message writes over the line.
    const std::string line = fmt::format("{} {:3.0f}%\r", label_, 100 * fraction);
    if (on_terminal_ && line != line_) {
        line_ = line;
        std::cerr << line_;
    }
}

} // namespace gloam::cli
