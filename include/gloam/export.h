#pragma once

#include <gloam/engine.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gloam {

/// For `export_game`.
struct ExportSettings {
    /// Of the player and the pack. Empty takes the name of the project's folder.
    std::string name{};
    /// More files and folders, for paths that scripts compute. They start from the project's folder, and may hold `*`,
    /// `?` and `[...]`.
    std::vector<std::string> include{};
    /// This deters casual copying only, as the key is in the player.
    bool encrypt = false;
    /// Adds lavapipe, with which the game draws where there is no usable GPU.
    bool cpu_driver = true;
    /// The program that becomes the player, by playing its `own_pack`. Empty is the one that is running.
    std::filesystem::path player{};
    /// Is called once all is ready, and may throw to leave the folder as it was.
    std::function<void()> before_commit{};
};

/// What `export_game` has written.
struct ExportedGame {
    std::filesystem::path player;
    std::filesystem::path pack;
    std::vector<std::string> files; ///< Those of the project that the pack holds, sorted.
    std::uint64_t pack_bytes = 0;
    std::uint64_t total_bytes = 0;
};

/// Writes a folder that plays the project's `main.gloam` with nothing installed. It appears whole or not at all, and
/// replaces only an empty folder or an earlier export. Throws `Error` for an asset that is missing or broken. It needs
/// no device.
ExportedGame export_game(const Engine& engine, const std::filesystem::path& project,
                         const std::filesystem::path& folder, const ExportSettings& settings = {});

/// The pack that this program was exported with, if it is such a player.
[[nodiscard]] std::optional<std::filesystem::path> own_pack();

/// Returns the path of the pack's first level. For as long as the engine lives, the pack's own path serves as the
/// project's folder. Throws `Error` if it is damaged, of a newer version, or encrypted for another player.
[[nodiscard]] std::filesystem::path open_pack(const Engine& engine, const std::filesystem::path& pack);

} // namespace gloam
