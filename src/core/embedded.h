#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace gloam {

/// A file that `gloam_embed_text` has compiled in.
struct EmbeddedFile {
    std::string_view path;
    std::string_view contents;
};

/// The path must be among them.
inline std::string_view embedded_contents(std::span<const EmbeddedFile> files, std::string_view path) {
    return std::ranges::find(files, path, &EmbeddedFile::path)->contents;
}

} // namespace gloam
