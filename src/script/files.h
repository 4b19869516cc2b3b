#pragma once

#include "script/budget.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::level {
class Assets;
} // namespace gloam::level

namespace gloam::script {

/// The `.lua` files of a project. Each is named by its path from the project's folder.
class Files {
public:
    explicit Files(level::Assets& assets);

    [[nodiscard]] std::string name_of(const std::filesystem::path& path) const;
    /// For what `require` takes. Throws `Error` if there is no such file in the project.
    std::string find_module(std::string_view reference, Budget& budget);
    /// Throws `Error` for a file that is missing, too large or no text.
    std::string read(const std::string& name);

    /// Those that have been saved since they were read, or since the last call.
    std::vector<std::string> take_changed();
    /// The accounts that have required it, by index.
    [[nodiscard]] std::set<int> users_of(const std::string& name) const;

    /// Charges for the references that have been followed since the last call. True if one led to a file.
    bool note_new_assets(Budget& budget);

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] std::filesystem::path resolve(std::string_view name) const;
    [[nodiscard]] Stamp stamp_of(const std::string& name) const;

    level::Assets* assets_;
    std::map<std::string, Stamp> stamps_;
    std::map<std::string, std::set<int>> users_;
    std::size_t references_;
    std::ptrdiff_t asset_files_ = 0;
};

} // namespace gloam::script
