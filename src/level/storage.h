#pragma once

// Writing a level so that no crash, power cut or full disk can lose it.

#include "level/source.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gloam::level {

inline constexpr int kept_backups = 5;

/// As `store_grids`, for one entry of `grids`. Returns it as the file should have it.
Json stored_grid(const Source& source, const std::string& name, Json entry);
/// Writes the grids that have been edited beside the level, each under the digest of its content, so that no level on
/// the disk loses a file. Returns the document's text, which names them.
std::string store_grids(const Source& source);
/// The same for the clipboard. A copy of the text stays beside the level if it names such files, which keeps them.
std::string store_clipping(const Source& source);

/// Keeps the old file as a backup, unless it is damaged or the same, replaces it, and removes what nothing needs any
/// more. Throws `Error` or `SystemError`, with the old file whole, if `text` is no level or cannot be written.
void save_level(const std::filesystem::path& path, const std::string& text);

/// `NAME.gloam.~1~` and so on, oldest first.
std::vector<std::filesystem::path> backups_of(const std::filesystem::path& path);

/// False for a file that is damaged, of a newer version, or cannot be read.
bool is_whole_level(const std::filesystem::path& path);
/// A later Gloam wrote it, so it is not damaged, though this one cannot read it.
bool is_newer_level(const std::filesystem::path& path);

/// `NAME.gloam.~autosave~`.
std::filesystem::path autosave_of(const std::filesystem::path& path);
void autosave(const std::filesystem::path& path, const std::string& text);
/// The autosave's text, if that is a whole level and differs from the file's.
std::optional<std::string> find_recovery(const std::filesystem::path& path);
/// `NAME.gloam.~discarded~`: the last autosave that was turned down.
std::filesystem::path discarded_of(const std::filesystem::path& path);
void discard_autosave(const std::filesystem::path& path);

} // namespace gloam::level
