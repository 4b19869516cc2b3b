#pragma once

#include <span>
#include <string_view>

namespace gloam::cli {

struct StarterFile {
    std::string_view path;
    std::string_view text;
};

/// The sample project's `starter.gloam` and `library/`, which the build embeds.
extern const std::span<const StarterFile> starter_files;

} // namespace gloam::cli
