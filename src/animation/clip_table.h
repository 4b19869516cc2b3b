#pragma once

#include "animation/stride.h"

#include <gloam/animation.h>
#include <gloam/geometry.h>

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace gloam::animation {

inline glm::quat as_rotation(const glm::vec4& value) {
    return glm::quat::wxyz(value.w, value.x, value.y, value.z);
}

inline glm::vec4 as_value(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

/// The bone whose travel is taken out of a clip.
struct RootBone {
    const Track* position = nullptr;
    const Track* rotation = nullptr;
    glm::dvec3 rest_position{0};
    glm::dmat4 parent{1}; ///< To the figure's space.

    bool operator==(const RootBone&) const = default;
};

/// A clip sampled evenly, so that a pose is a mix of two rows, with no search for keys. A column holds a position, a
/// rotation, a scale or four morph weights.
class ClipTable {
public:
    ClipTable(Clip clip, const std::optional<RootBone>& root);

    struct Rows {
        const glm::vec4* before;
        const glm::vec4* after;
        float fraction;
    };
    /// From 0 at its start to 1 at its end.
    [[nodiscard]] Rows rows(double progress) const;
    [[nodiscard]] std::size_t first_column(const Track& track) const;
    [[nodiscard]] static std::size_t column_count(const Track& track);

    /// What was taken out between two moments, which are counted in loops.
    [[nodiscard]] Stride travel(double from, double to) const;

    [[nodiscard]] const Clip& clip() const { return clip_; }
    [[nodiscard]] const std::optional<RootBone>& root() const { return root_; }

private:
    void sample(const Track& track);
    void trace_path(const RootBone& root);
    void remove_path(const RootBone& root);
    [[nodiscard]] glm::vec4& cell(std::size_t row, const Track& track);
    [[nodiscard]] std::pair<std::size_t, double> locate(double progress) const;

    Clip clip_;
    std::optional<RootBone> root_;
    std::size_t steps_ = 1; ///< One fewer than its rows.
    std::size_t width_ = 0;
    std::vector<std::size_t> first_columns_;
    std::vector<glm::vec4> values_;
    std::vector<Stride> path_; ///< For each row; empty if the clip plays in place.
};

/// Shares each table among all that use it.
class ClipTables {
public:
    std::shared_ptr<const ClipTable> get(const Clip& clip, const std::optional<RootBone>& root);

private:
    std::multimap<const std::vector<Track>*, std::weak_ptr<const ClipTable>> tables_;
};

} // namespace gloam::animation
