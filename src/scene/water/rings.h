#pragma once

#include <gloam/water.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace gloam::detail {

/// A `Ripple` that has been started.
struct Ring {
    Ripple ripple;
    glm::dvec3 center; ///< At its water's level.
    double start;

    /// Of its front, in m/s. Longer waves are faster.
    [[nodiscard]] float speed() const { return 0.25F + (1.1F * std::sqrt(ripple.size)); }
    [[nodiscard]] double end() const { return start + 1.5 + (2.5 * std::sqrt(ripple.size)); }
};

/// A scene's rings, oldest first.
class Rings {
public:
    static constexpr std::size_t capacity = 256;

    /// When it is full, the one that would end first makes room.
    void add(const Ring& ring) {
        std::erase_if(rings_, [&](const Ring& old) { return old.end() < ring.start; });
        if (rings_.size() == capacity) {
            rings_.erase(std::ranges::min_element(rings_, {}, &Ring::end));
        }
        rings_.push_back(ring);
    }
    /// Some may have ended.
    [[nodiscard]] const std::vector<Ring>& all() const { return rings_; }

private:
    std::vector<Ring> rings_;
};

} // namespace gloam::detail
