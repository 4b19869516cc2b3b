#pragma once

// The entries of a level's `grids`: heights and paint, as a recipe and, once edited, a file beside the level.

#include "level/form.h"
#include "level/scope.h"

#include <filesystem>
#include <optional>
#include <string>

namespace gloam::level {

enum class GridKind { flat, noise, image, paint };
std::span<const std::string_view> choice_names(GridKind);

struct GridEntry {
    GridKind kind = GridKind::flat;
    int columns = 129;
    int rows = 129;
    HeightMapScale scale{.white = 50};
    int channels = 1;
    float fill = 0;
    HeightNoise noise{};
    std::optional<std::filesystem::path> image{};
    std::optional<std::filesystem::path> edited{};
};
void describe(Form& form, GridEntry& entry);

std::string grid_key(const std::string& name, const Json& entry);
/// The file's own, which is made on first use. Throws `Error` if there is no such entry, or it is at fault.
const Grid& load_grid(const Scope& scope, const std::string& name);

/// With values of its own.
Grid copy_of(const Grid& grid);
std::string digest_of(const Grid& grid);

/// The bytes of a `.grid` file.
std::vector<std::byte> encode_grid(const Grid& grid);
/// Throws `Error` for a file that is damaged or of a newer version.
Grid decode_grid(std::span<const std::byte> bytes);

} // namespace gloam::level
