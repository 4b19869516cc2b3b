#pragma once

#include <cstdint>
#include <filesystem>

namespace gloam::shipping {

/// Lists the files of an export, so that a later one knows what it may replace.
inline constexpr const char* manifest_name = "contents.txt";

bool is_export(const std::filesystem::path& folder);

/// A folder that takes its target's place once it is whole, and otherwise vanishes.
class Draft {
public:
    /// Throws `Error` if the target holds anything that an export did not write, or is being exported to.
    explicit Draft(const std::filesystem::path& target);
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Returns the bytes of all its files.
    std::uint64_t commit();

private:
    void check_target() const;

    std::filesystem::path target_;
    std::filesystem::path workshop_; ///< Beside the target. It holds the draft, and later what that has replaced.
    std::filesystem::path folder_;
    int lock_ = -1;
};

} // namespace gloam::shipping
