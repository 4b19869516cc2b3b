#pragma once

#include "level/document.h"

#include <gloam/height_field.h>
#include <gloam/level.h>
#include <gloam/paint_map.h>

#include <filesystem>
#include <map>
#include <string>
#include <variant>

namespace gloam::level {

/// Bulk data, which brushes and scripts edit in place.
using Grid = std::variant<HeightField, PaintMap>;

/// A level or a prefab, with its place.
struct Source {
    struct LoadedGrid {
        Grid grid;
        std::string digest; ///< Of what was loaded.
    };

    std::filesystem::path path; ///< Absolute. Its references start from this file's folder.
    Document document{};
    /// By `grid_key`, so that undoing a change to a grid's entry brings back its edits.
    std::map<std::string, LoadedGrid> grids{};
};

/// Throws `Error` with the file, the place and the cause.
Source read_source(const std::filesystem::path& path);

/// The folder that a level's references cannot leave: the nearest at or above it that has a `main.gloam`, or else its
/// own.
std::filesystem::path project_folder(const std::filesystem::path& level);

} // namespace gloam::level
