#pragma once

#include <gloam/geometry.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace gloam::render {

struct CasterChange {
    Bounds box;
    bool is_of_outline = true; ///< Otherwise only its colours have changed.
    bool is_of_sway = false;   ///< The wind has moved plants, which voxels hold at rest.
};

/// The latest changes to shadow casters. Each reader remembers how far it has read.
class CasterLog {
public:
    /// Testing more changes than this would cost more than drawing again.
    static constexpr std::uint64_t capacity = 4096;

    void note(const CasterChange& change) { changes_[end_++ % capacity] = change; }
    void note_everything() { end_ += capacity + 1; }

    [[nodiscard]] std::uint64_t end() const { return end_; }
    /// Unset if anything may have changed.
    [[nodiscard]] std::optional<std::vector<CasterChange>> since(std::uint64_t mark) const {
        if (end_ - mark > capacity) {
            return std::nullopt;
        }
        std::vector<CasterChange> changes;
        for (; mark < end_; ++mark) {
            changes.push_back(changes_[mark % capacity]);
        }
        return changes;
    }

private:
    std::vector<CasterChange> changes_ = std::vector<CasterChange>(capacity);
    std::uint64_t end_ = 0;
};

} // namespace gloam::render
