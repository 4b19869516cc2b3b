#pragma once

// The one file that holds an exported game. docs/export.md has the format.

#include "io/project.h"

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

namespace gloam::io {

using PackKey = std::array<unsigned char, 32>;

/// A key must seal only one pack.
PackKey random_pack_key();

/// Names are those of `Project::name_of`.
struct PackContents {
    std::set<std::string> files{};
    /// Other spellings that led to a file or a folder: through links, or by way of the world outside.
    std::map<std::string, std::string> links{};
    std::map<std::string, Bytes> derived{};
};

/// Reads the files from `folder`, one at a time. With no key, the same contents give the same bytes.
void write_pack(const std::filesystem::path& path, const PackContents& contents, const std::filesystem::path& folder,
                const std::optional<PackKey>& key);

/// Checks all of it. Throws `Error` if it is damaged, cut short, of a newer version or not sealed with this key.
std::shared_ptr<Project> read_pack(const std::filesystem::path& path, const std::optional<PackKey>& key);

} // namespace gloam::io
