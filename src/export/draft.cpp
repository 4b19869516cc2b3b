#include "export/draft.h"

#include "core/digest.h"
#include "core/files.h"
#include "io/input.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <set>

namespace gloam::shipping {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view first_line = "gloam export 1";

std::set<std::string> files_in(const fs::path& folder) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_symlink() || !entry.is_directory()) {
            names.insert(display(entry.path().lexically_relative(folder)));
        }
    }
    return names;
}

/// Empty unless it is an export.
std::set<std::string> files_listed_in(const fs::path& folder) {
    std::error_code ignored;
    std::ifstream stream(fs::is_regular_file(folder / manifest_name, ignored) ? folder / manifest_name : fs::path());
    std::string line;
    if (!std::getline(stream, line) || line != first_line) {
        return {};
    }
    std::set<std::string> names{manifest_name};
    while (std::getline(stream, line)) {
        names.insert(line);
    }
    return names;
}

} // namespace

bool is_export(const fs::path& folder) {
    return !files_listed_in(folder).empty();
}

Draft::Draft(const fs::path& target) : target_((fs::weakly_canonical(fs::absolute(target)) / "").parent_path()) {
    check_target();
    // The name is fixed, so that the next export clears away what one that was killed has left.
    workshop_ = target_.parent_path() / fmt::format(".{}.gloam-draft", display(target_.filename()));
    folder_ = workshop_ / "new";
    fs::create_directories(workshop_);
    lock_ = open(workshop_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock_ < 0) {
        throw fs::filesystem_error("open", workshop_, {errno, std::generic_category()});
    }
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock_);
        throw Error(io::located(display(target_), "another export is writing it"));
    }
    std::error_code shows_later;
    fs::remove_all(folder_, shows_later);
    fs::remove_all(workshop_ / "old", shows_later);
    fs::create_directory(folder_, shows_later);
}

Draft::~Draft() {
    std::error_code ignored;
    fs::remove_all(workshop_, ignored);
    close(lock_);
}

std::uint64_t Draft::commit() {
    const std::set<std::string> names = files_in(folder_);
    write_file(folder_ / manifest_name, bytes_in(fmt::format("{}\n{}\n", first_line, fmt::join(names, "\n"))));
    std::uint64_t bytes = 0;
    for (const std::string& name : files_in(folder_)) {
        bytes += fs::file_size(folder_ / name);
    }

    check_target();
    if (!fs::exists(target_)) {
        fs::rename(folder_, target_);
    } else if (renameat2(AT_FDCWD, folder_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) != 0) {
        // Not every file system can swap two folders.
        fs::rename(target_, workshop_ / "old");
        fs::rename(folder_, target_);
    }
    return bytes;
}

void Draft::check_target() const {
    if (!fs::exists(fs::symlink_status(target_))) {
        return;
    }
    const auto refuse = [this](std::string_view cause) {
        throw Error(io::located(display(target_), fmt::format("{}, so it is not replaced", cause)));
    };
    if (!fs::is_directory(target_)) {
        refuse("it is no folder");
    }
    const std::set<std::string> listed = files_listed_in(target_);
    if (listed.empty() && !fs::is_empty(target_)) {
        refuse("it is neither empty nor an earlier export");
    }
    for (const std::string& name : files_in(target_)) {
        if (!listed.contains(name)) {
            refuse(fmt::format("it holds {}, which no export wrote", io::excerpt(name)));
        }
    }
}

} // namespace gloam::shipping
