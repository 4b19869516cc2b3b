#include "file_watch.h"

#include <system_error>

namespace gloam::cli {

void FileWatch::watch(std::span<const std::filesystem::path> files) {
    std::map<std::filesystem::path, Stamps> known = std::exchange(files_, {});
    for (const std::filesystem::path& file : files) {
        files_.insert(known.extract(file));
        const Stamp stamp = stamp_of(file);
        files_.try_emplace(file, Stamps{stamp, stamp});
    }
}

bool FileWatch::poll() {
    bool changed = false;
    bool still = true;
    for (auto& [file, stamps] : files_) {
        const Stamp now = stamp_of(file);
        still &= std::exchange(stamps.latest, now) == now;
        changed |= stamps.reported != now;
    }
    if (!changed || !still) {
        return false;
    }
    for (auto& [file, stamps] : files_) {
        stamps.reported = stamps.latest;
    }
    return true;
}

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& file) {
    std::error_code missing; // Both calls then give values that no file has.
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

} // namespace gloam::cli
