#pragma once

#include "core/log.h"

#include <filesystem>
#include <map>
#include <string>

namespace gloam::shipping {

/// Where each library was found, by its name.
using LibrarySources = std::map<std::string, std::filesystem::path>;

/// Fills the folder with a folder of texts for each package, and an `index.json` of their versions, licences and
/// libraries. They come from the conda environment that the libraries lie in, or from such a folder beside theirs.
void copy_licenses(const LibrarySources& libraries, const std::filesystem::path& folder, Log& log);

} // namespace gloam::shipping
