#pragma once

#include <functional>

namespace gloam::cli {

/// Does what the command line asked for, and returns the exit status.
using Command = std::function<int()>;

/// Throws `Error` for bad usage.
Command parse_arguments(int argc, char** argv);

} // namespace gloam::cli
