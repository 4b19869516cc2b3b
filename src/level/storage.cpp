#include "level/storage.h"

#include "core/digest.h"
#include "core/synced_files.h"
#include "io/input.h"
#include "io/project.h"
#include "level/assets.h"
#include "level/grids.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace gloam::level {
namespace {

namespace fs = std::filesystem;

/// A project may come with a link where a backup or a grid would go.
void write_within_project(const fs::path& path, io::ByteView bytes) {
    write_synced_file(io::follow(path.parent_path(), path.filename()), bytes);
}

fs::path with_suffix(fs::path path, std::string_view suffix) {
    return path += fmt::format(".~{}~", suffix);
}

fs::path grid_folder(const fs::path& level) {
    return fs::path(level).replace_extension(".grids");
}

/// Unset if it cannot be read.
std::optional<std::string> text_in(const fs::path& path) {
    try {
        return std::string(io::as_text(io::read_input(path)));
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool is_whole(const std::optional<std::string>& text) {
    try {
        return text && Document(*text).header().is_object();
    } catch (const Error&) {
        return false;
    }
}

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files = io::names_in(folder);
    std::ranges::transform(files, files.begin(), [&folder](const fs::path& name) { return folder / name; });
    return files;
}

std::map<int, fs::path> numbered_backups(const fs::path& path) {
    std::map<int, fs::path> found;
    for (const fs::path& file : files_in(path.parent_path())) {
        const std::string suffix = display(file.extension());
        int number = 0;
        if (suffix.size() > 2) {
            std::from_chars(&suffix[2], std::to_address(suffix.end()), number);
        }
        if (number > 0 && number < 1'000'000'000 && file == with_suffix(path, std::to_string(number))) {
            found[number] = file;
        }
    }
    return found;
}

/// A copy of the level may name them too, so every level beside it counts.
void remove_unused_grids(const fs::path& path) {
    std::vector<fs::path> unused = files_in(grid_folder(path));
    std::erase_if(unused, [](const fs::path& file) { return file.extension() != ".grid"; });
    for (const fs::path& file : files_in(path.parent_path())) {
        if (!unused.empty() && is_level(file)) {
            const std::optional<std::string> text = text_in(file);
            std::erase_if(unused, [&](const fs::path& grid) {
                return !text || text->find(display(grid.filename())) != std::string::npos;
            });
        }
    }
    for (std::error_code ignored; const fs::path& file : unused) {
        fs::remove(file, ignored);
    }
}

} // namespace

std::string store_grids(const Source& source) {
    Json header = source.document.header();
    if (const auto table = header.find("grids"); table != header.end()) {
        for (const auto& [name, entry] : table->items()) {
            const auto loaded = source.grids.find(grid_key(name, entry));
            if (loaded == source.grids.end()) {
                continue;
            }
            const std::string digest = digest_of(loaded->second.grid);
            if (digest == loaded->second.digest && !entry.contains("edited")) {
                continue;
            }
            // One that is back as it was loaded is written again too, if its file has been cleared away since.
            const fs::path file = grid_folder(source.path) / (digest + ".grid");
            if (std::error_code ignored; !io::status_of(file).exists) {
                fs::create_directory(file.parent_path(), ignored);
                write_within_project(file, encode_grid(loaded->second.grid));
            }
            entry["edited"] = Assets::reference(source.path, file);
        }
    }
    return source.document.text(header);
}

void save_level(const fs::path& path, const std::string& text) {
    io::at_place(display(path) + ": not saved", [&] { return Document(text); });
    const std::optional<std::string> old = text_in(path);
    std::map<int, fs::path> backups = numbered_backups(path);
    if (old != text) {
        if (is_whole(old)) {
            const int number = backups.empty() ? 1 : backups.rbegin()->first + 1;
            write_within_project(backups[number] = with_suffix(path, std::to_string(number)), bytes_in(*old));
        } else if (old && !old->empty()) {
            write_within_project(with_suffix(path, "damaged"), bytes_in(*old));
        }
        write_synced_file(path, bytes_in(text));
    }
    std::error_code ignored;
    for (; backups.size() > kept_backups; backups.erase(backups.begin())) {
        fs::remove(backups.begin()->second, ignored);
    }
    fs::remove(autosave_of(path), ignored);
    remove_unused_grids(path);
}

std::vector<fs::path> backups_of(const fs::path& path) {
    std::vector<fs::path> files;
    for (const auto& pair : numbered_backups(path)) {
        files.push_back(pair.second);
    }
    return files;
}

fs::path autosave_of(const fs::path& path) {
    return with_suffix(path, "autosave");
}

void autosave(const fs::path& path, const std::string& text) {
    write_within_project(autosave_of(path), bytes_in(text));
    remove_unused_grids(path);
}

std::optional<std::string> find_recovery(const fs::path& path) {
    std::optional<std::string> text = text_in(autosave_of(path));
    return is_whole(text) && text != text_in(path) ? text : std::nullopt;
}

} // namespace gloam::level
