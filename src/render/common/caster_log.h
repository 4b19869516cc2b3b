#pragma once

#include <glm/vec4.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace gloam::render {

/// Spheres around the latest changes to shadow casters. Each reader remembers how far it has read.
class CasterLog {
public:
    /// Testing more changes than this would cost more than drawing again.
    static constexpr std::uint64_t capacity = 4096;

    void note(const glm::dvec4& sphere) { spheres_[end_++ % capacity] = sphere; }
    void note_everything() { end_ += capacity + 1; }

    [[nodiscard]] std::uint64_t end() const { return end_; }
    /// Unset if anything may have changed.
    [[nodiscard]] std::optional<std::vector<glm::dvec4>> since(std::uint64_t mark) const {
        if (end_ - mark > capacity) {
            return std::nullopt;
        }
        std::vector<glm::dvec4> changes;
        for (; mark < end_; ++mark) {
            changes.push_back(spheres_[mark % capacity]);
        }
        return changes;
    }

private:
    std::vector<glm::dvec4> spheres_ = std::vector<glm::dvec4>(capacity);
    std::uint64_t end_ = 0;
};

} // namespace gloam::render
