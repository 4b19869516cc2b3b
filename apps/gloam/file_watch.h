#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <utility>

namespace gloam::cli {

/// Notices when files are written, appear or vanish.
class FileWatch {
public:
    /// Watches just these. One that was watched already keeps the state in which it was last reported, so a
    /// change made while it was being read still counts.
    void watch(std::span<const std::filesystem::path> files);
    /// True once for each change, when the files have held still since the call before.
    bool poll();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    struct Stamps {
        Stamp reported;
        Stamp latest;
    };

    static Stamp stamp_of(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamps> files_;
};

} // namespace gloam::cli
