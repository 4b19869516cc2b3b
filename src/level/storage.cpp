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

bool holds(const fs::path& file, const std::string& digest) {
    try {
        return digest_of(decode_grid(io::read_input(file))) == digest;
    } catch (const Error&) {
        return false;
    }
}

/// `NAME.gloam.~damaged~`, and then with numbers, since each may hold work that was typed by hand.
void keep_damaged(const fs::path& path, const std::string& text) {
    fs::path file = with_suffix(path, "damaged");
    for (int number = 2; text_in(file).value_or(text) != text; ++number) {
        file = with_suffix(path, fmt::format("damaged-{}", number));
    }
    write_within_project(file, bytes_in(text));
}

} // namespace

Json stored_grid(const Source& source, const std::string& name, Json entry) {
    const auto loaded = source.grids.find(grid_key(name, entry));
    if (loaded == source.grids.end()) {
        return entry;
    }
    const std::string digest = digest_of(loaded->second.grid);
    const fs::path file = grid_folder(source.path) / (digest + ".grid");
    // One that is as it was loaded is written only if it came from such a file, which may have been cleared away
    // since. So one whose file was missing keeps its reference.
    const Json* old = member(entry, "edited");
    if (digest != loaded->second.digest ||
        (old != nullptr && old->is_string() && old->get_ref<const std::string&>().ends_with(digest + ".grid"))) {
        if (std::error_code ignored; !holds(file, digest)) {
            fs::create_directory(file.parent_path(), ignored);
            write_within_project(file, encode_grid(loaded->second.grid));
        }
        entry["edited"] = Assets::reference(source.path, file);
    }
    return entry;
}

std::string store_grids(const Source& source) {
    Json header = source.document.header();
    if (const auto table = header.find("grids"); table != header.end()) {
        for (const auto& [name, entry] : table->items()) {
            entry = stored_grid(source, name, entry);
        }
    }
    return source.document.text(header);
}

std::string store_clipping(const Source& source) {
    std::string text = store_grids(source);
    if (text.find(".grid\"") != std::string::npos) {
        write_within_project(with_suffix(source.path, "clipboard"), bytes_in(text));
    }
    return text;
}

void save_level(const fs::path& path, const std::string& text) {
    io::at_place(display(path) + ": not saved", [&] { return Document(text); });
    // What cannot be read cannot be kept, so it is not replaced either.
    std::error_code missing;
    const std::optional old =
        fs::exists(path, missing) ? std::optional(std::string(io::as_text(io::read_input(path)))) : std::nullopt;
    std::map<int, fs::path> backups = numbered_backups(path);
    if (old != text) {
        // A save that failed has kept it already, and trying again must not push the older ones out.
        const bool is_kept = !backups.empty() && text_in(backups.rbegin()->second) == old;
        if (!is_kept && is_whole(old)) {
            const int number = backups.empty() ? 1 : backups.rbegin()->first + 1;
            write_within_project(backups[number] = with_suffix(path, std::to_string(number)), bytes_in(*old));
        } else if (!is_kept && old && !old->empty()) {
            keep_damaged(path, *old);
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

bool is_whole_level(const fs::path& path) {
    return is_whole(text_in(path));
}

bool is_newer_level(const fs::path& path) {
    const Json json = Json::parse(text_in(path).value_or(""), nullptr, false);
    const Json* version = member(json, "version");
    return version != nullptr && version->is_number() && *version > Document().header().at("version");
}

fs::path autosave_of(const fs::path& path) {
    return with_suffix(path, "autosave");
}

void autosave(const fs::path& path, const std::string& text) {
    write_within_project(autosave_of(path), bytes_in(text));
    remove_unused_grids(path);
}

std::optional<std::string> find_recovery(const fs::path& path) {
    const std::optional<std::string> text = text_in(autosave_of(path));
    return is_whole(text) && text != text_in(path) ? text : std::nullopt;
}

fs::path discarded_of(const fs::path& path) {
    return with_suffix(path, "discarded");
}

void discard_autosave(const fs::path& path) {
    std::error_code ignored;
    fs::rename(autosave_of(path), discarded_of(path), ignored);
}

} // namespace gloam::level
