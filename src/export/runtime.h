#pragma once

#include "core/log.h"

#include <filesystem>

namespace gloam::shipping {

struct Runtime {
    std::filesystem::path program;
    std::filesystem::path place; ///< Of its copy, from the folder on, such as `bin/gloam`.
    bool cpu_driver = true;
};

/// Copies a program into the folder, its libraries into `lib/` and their licences into `licenses/`, so that it runs
/// from anywhere with an empty environment. Such a copy can be copied in turn. Throws `SystemError` for a library that
/// cannot be found.
void copy_runtime(const Runtime& runtime, const std::filesystem::path& folder, Log& log);

} // namespace gloam::shipping
