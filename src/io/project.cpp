#include "io/project.h"

#include "core/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <system_error>

namespace gloam::io {
namespace {

namespace fs = std::filesystem;

/// Settings hold bare paths, and images are read with no engine at hand, so the process keeps this one list.
struct OpenProjects {
    struct Entry {
        std::shared_ptr<Project> project;
        std::weak_ptr<const void> owner;
    };

    std::mutex mutex;
    std::vector<Entry> entries;
};

OpenProjects& open_projects() {
    static OpenProjects all;
    return all;
}

/// By their spelling.
bool starts_in(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Of a path that starts in the folder, with each `..` left as it is.
fs::path rest_of(const fs::path& path, const fs::path& folder) {
    return std::accumulate(std::ranges::mismatch(folder, path).in2, path.end(), fs::path(), std::divides());
}

FileStatus status_on_disk(const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    const bool is_file = fs::is_regular_file(status);
    return {fs::exists(status), is_file, fs::is_directory(status), is_file ? fs::file_size(path, ignored) : 0};
}

std::vector<fs::path> names_on_disk(const fs::path& folder) {
    std::vector<fs::path> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        names.push_back(entry->path().filename());
    }
    std::ranges::sort(names);
    return names;
}

Bytes read_from_disk(const fs::path& path) {
    if (status_on_disk(path).size > max_input_bytes) {
        throw Error(
            fmt::format("{}: the file is larger than the limit of {} GiB", display(path), max_input_bytes >> 30U));
    }
    return read_file(path);
}

} // namespace

std::string Project::name_of(const fs::path& path) const {
    const fs::path name =
        ((starts_in(path, folder_) ? rest_of(path, folder_) : path) / "").lexically_normal().parent_path();
    return name == "." ? "" : display(name);
}

std::optional<fs::path> Project::locate(const fs::path& path) {
    // The system would end the path there.
    if (path.native().find('\0') != std::string::npos) {
        return std::nullopt;
    }
    // Twice, since the first takes `missing/../link` to `link` and no further.
    std::error_code cause;
    const fs::path real = fs::weakly_canonical(fs::weakly_canonical(path, cause), cause);
    if (cause || !starts_in(real, folder_)) {
        return std::nullopt;
    }
    return real.has_filename() ? real : real.parent_path();
}

FileStatus Project::status(const fs::path& path) {
    return status_on_disk(path);
}

std::vector<fs::path> Project::names_in(const fs::path& path) {
    return names_on_disk(path);
}

Bytes Project::read(const fs::path& path) {
    return read_from_disk(path);
}

void open_project(std::shared_ptr<Project> project, const std::shared_ptr<const void>& owner) {
    auto& [mutex, entries] = open_projects();
    const std::scoped_lock lock(mutex);
    std::erase_if(entries, [&](const OpenProjects::Entry& entry) {
        const bool is_alike = entry.project->folder() == project->folder() &&
                              entry.project->is_plain_folder() == project->is_plain_folder();
        return entry.owner.expired() || (is_alike && entry.owner.lock() == owner);
    });
    entries.push_back({std::move(project), owner});
}

void open_folder(const fs::path& folder, const std::shared_ptr<const void>& owner) {
    open_project(std::make_shared<Project>(folder), owner);
}

std::shared_ptr<Project> project_of(const fs::path& path) {
    const auto rank = [](const Project& it) { return std::pair(!it.is_plain_folder(), it.folder().native().size()); };
    auto& [mutex, entries] = open_projects();
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Project> found;
    for (const auto& [project, owner] : entries) {
        if (!owner.expired() && starts_in(path, project->folder()) && (!found || rank(*project) >= rank(*found))) {
            found = project;
        }
    }
    return found;
}

std::optional<fs::path> try_follow(const fs::path& folder, const fs::path& reference) {
    const auto project = project_of(folder);
    std::optional<fs::path> path = project ? project->locate(folder / reference) : folder / reference;
    if (project && path && reference.is_absolute()) {
        project->note_absolute(reference, *path);
    }
    return path;
}

fs::path follow(const fs::path& folder, const fs::path& reference) {
    if (auto path = try_follow(folder, reference)) {
        return std::move(*path);
    }
    note_missing(folder, display(reference));
    throw Error(excerpt(display(reference)) + " lies outside the project's folder, or cannot be followed");
}

void note_missing(const fs::path& folder, std::string_view reference) {
    if (const auto project = project_of(folder)) {
        project->note_missing(reference);
    }
}

FileStatus status_of(const fs::path& path) {
    const auto project = project_of(path);
    if (!project) {
        return status_on_disk(path);
    }
    const auto real = project->locate(path);
    return real ? project->status(*real) : FileStatus();
}

std::vector<fs::path> names_in(const fs::path& folder) {
    const auto project = project_of(folder);
    if (!project) {
        return names_on_disk(folder);
    }
    const auto real = project->locate(folder);
    return real ? project->names_in(*real) : std::vector<fs::path>();
}

fs::path real_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    const auto project = project_of(whole);
    const auto real = project ? project->locate(whole) : std::nullopt;
    return real ? *real : fs::weakly_canonical(whole);
}

Bytes read_input(const fs::path& path) {
    const auto project = project_of(path);
    return project ? project->read(follow(project->folder(), rest_of(path, project->folder()))) : read_from_disk(path);
}

} // namespace gloam::io
