#pragma once

// Where readers get their files. While a project is open, every path that starts in it is served by it, and neither
// that path nor a reference in one of its files leads out. All other paths are the disk's, with no such fence.

#include "io/input.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gloam::io {

inline constexpr std::uint64_t max_input_bytes = std::uint64_t{4} << 30U;

struct FileStatus {
    bool exists = false;
    bool is_file = false;
    bool is_folder = false;
    std::uint64_t size = 0;
};

/// The files of a folder, unless a subclass takes them from elsewhere. Any thread may use it.
class Project {
public:
    /// `folder` is absolute, and has no links. For a pack it is the pack's own path.
    explicit Project(std::filesystem::path folder) : folder_(std::move(folder)) {}
    virtual ~Project() = default;
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// An absolute path as it is spelt, from the folder on if it starts with that.
    [[nodiscard]] std::string name_of(const std::filesystem::path& path) const;

    /// Otherwise it must see every read, also those of the projects that lie in its folder.
    [[nodiscard]] virtual bool is_plain_folder() const { return true; }

    /// Where an absolute path leads, through links and `..`, whether there is a file or not. Unset if that is outside.
    virtual std::optional<std::filesystem::path> locate(const std::filesystem::path& path);

    // These take what `locate` gave.
    virtual FileStatus status(const std::filesystem::path& path);
    virtual std::vector<std::filesystem::path> names_in(const std::filesystem::path& path);
    virtual Bytes read(const std::filesystem::path& path);

    /// Data that is made from its files, and that a pack holds ready under this key.
    virtual Bytes derived(const std::string& /*key*/, const std::function<Bytes()>& make) { return make(); }

    // For an export, which must know what is used.
    virtual void note_reference(const std::filesystem::path& /*from*/, const std::filesystem::path& /*to*/) {}
    virtual void note_absolute(const std::filesystem::path& /*reference*/, const std::filesystem::path& /*to*/) {}
    /// The file that was last referred to names one that cannot be had.
    virtual void note_missing(std::string_view /*reference*/) {}

private:
    std::filesystem::path folder_;
};

/// Opens it for as long as `owner` lives.
void open_project(std::shared_ptr<Project> project, const std::shared_ptr<const void>& owner);
void open_folder(const std::filesystem::path& folder, const std::shared_ptr<const void>& owner);
/// Of the open ones that the path starts in, a pack or an export goes first, then the innermost, then the newest.
/// Null if there is none.
std::shared_ptr<Project> project_of(const std::filesystem::path& path);

/// Where a reference in a file of `folder` leads. Unset if that is outside the folder's project.
std::optional<std::filesystem::path> try_follow(const std::filesystem::path& folder,
                                                const std::filesystem::path& reference);
/// Throws `Error` instead.
std::filesystem::path follow(const std::filesystem::path& folder, const std::filesystem::path& reference);
/// For a reader that carries on without a file which it could not find from `folder`.
void note_missing(const std::filesystem::path& folder, std::string_view reference);

/// What lies outside the path's project does not exist.
FileStatus status_of(const std::filesystem::path& path);
/// Sorted, and empty for anything but a folder.
std::vector<std::filesystem::path> names_in(const std::filesystem::path& folder);
/// Absolute, with no links.
std::filesystem::path real_path(const std::filesystem::path& path);

} // namespace gloam::io
