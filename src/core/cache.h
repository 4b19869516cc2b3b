#pragma once

#include "core/archive.h"
#include "core/digest.h"

#include <gloam/error.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace gloam {

/// Derived data on disk, named by what it was made from. Any thread or process may use it at any time. A file that
/// is damaged or cannot be written only costs the time to make its data again.
class Cache {
public:
    enum class Kind { cones, materials, meshes, pipelines, skies, textures };

    /// An empty folder keeps nothing. Past `limit` bytes, the files that were used longest ago are removed.
    explicit Cache(std::filesystem::path folder = {}, std::uint64_t limit = std::uint64_t{8} << 30U);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// `source` is all that the data depends on, with a version of the code that makes it. Empty if nothing is kept.
    [[nodiscard]] std::filesystem::path file_for(Kind kind, const Content& source) const;
    /// Nothing if the file is missing or damaged.
    [[nodiscard]] static std::vector<std::byte> read(const std::filesystem::path& file);
    /// False if it cannot be written.
    bool write(const std::filesystem::path& file, std::span<const std::byte> data) const;

    /// What `make()` returned for this source before, or else what it returns now.
    template <class Make>
    auto get(Kind kind, const Content& source, const Make& make) const {
        const std::filesystem::path file = file_for(kind, source);
        try {
            return deserialize<decltype(make())>(read(file));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is made below
        }
        auto value = make();
        if (!file.empty()) {
            write(file, serialize(value));
        }
        return value;
    }

private:
    void trim() const;

    std::filesystem::path folder_;
    std::uint64_t limit_;
    mutable std::atomic<std::int64_t> bytes_until_trim_ = 0;
};

} // namespace gloam
