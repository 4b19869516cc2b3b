#include "animation/clip_table.h"

#include "animation/sampling.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace gloam::animation {
namespace {

constexpr double rows_per_second = 120; // meets every key of clips made at 24, 30 and 60
constexpr double most_cells = 1 << 22;  // 64 MiB
constexpr double least_travel = 0.01;
constexpr double least_turn = glm::radians(2.0);

/// A mirror is left out, as it cancels in a change of axes.
glm::dquat rotation_of(const glm::dmat4& matrix) {
    const glm::dmat3 axes(glm::normalize(glm::dvec3(matrix[0])), glm::normalize(glm::dvec3(matrix[1])),
                          glm::normalize(glm::dvec3(matrix[2])));
    return glm::normalize(glm::quat_cast(glm::determinant(axes) < 0 ? -axes : axes));
}

} // namespace

ClipTable::ClipTable(Clip clip, const std::optional<RootBone>& root) : clip_(std::move(clip)), root_(root) {
    for (const Track& track : clip_.tracks()) {
        first_columns_.push_back(std::exchange(width_, width_ + column_count(track)));
    }
    const double most_steps = most_cells / static_cast<double>(width_ + 1);
    steps_ =
        static_cast<std::size_t>(std::max(std::min(std::round(clip_.duration() * rows_per_second), most_steps), 1.0));
    values_.resize((steps_ + 1) * width_);
    for (const Track& track : clip_.tracks()) {
        sample(track);
    }
    if (root && std::isnormal(glm::determinant(root->parent))) {
        trace_path(*root);
        remove_path(*root);
    }
}

std::size_t ClipTable::first_column(const Track& track) const {
    return first_columns_[static_cast<std::size_t>(&track - clip_.tracks().data())];
}

std::size_t ClipTable::column_count(const Track& track) {
    const std::size_t values_per_key = track.interpolation == Interpolation::cubic ? 3 : 1;
    return ((track.values.size() / (track.times.size() * values_per_key)) + 3) / 4;
}

glm::vec4& ClipTable::cell(std::size_t row, const Track& track) {
    return values_[(row * width_) + first_column(track)];
}

void ClipTable::sample(const Track& track) {
    std::vector<float> weights;
    for (std::size_t row = 0; row <= steps_; ++row) {
        const double time = clip_.duration() * static_cast<double>(row) / static_cast<double>(steps_);
        glm::vec4& value = cell(row, track);
        if (track.property == TrackProperty::rotation) {
            value = as_value(sample_rotation(track, time));
            value = row > 0 && glm::dot(value, cell(row - 1, track)) < 0 ? -value : value;
        } else if (track.property == TrackProperty::morph_weights) {
            sample_weights(track, time, weights);
            for (std::size_t target = 0; target < weights.size(); ++target) {
                (&value)[target / 4][static_cast<int>(target % 4)] = weights[target];
            }
        } else {
            value = glm::vec4(sample_vector(track, time), 0);
        }
    }
}

void ClipTable::trace_path(const RootBone& root) {
    const glm::dquat to_figure = rotation_of(root.parent);
    path_.resize(steps_ + 1);
    for (std::size_t row = 0; row <= steps_; ++row) {
        const glm::dvec3 place = root.position != nullptr ? glm::dvec3(cell(row, *root.position)) : root.rest_position;
        path_[row].offset = glm::dvec3(root.parent * glm::dvec4(place, 1)) * glm::dvec3(1, 0, 1);
        if (root.rotation != nullptr && row > 0) {
            const glm::dquat change =
                as_rotation(cell(row, *root.rotation)) * glm::conjugate(as_rotation(cell(0, *root.rotation)));
            const glm::dquat seen = to_figure * change * glm::conjugate(to_figure);
            const double before = path_[row - 1].turn;
            path_[row].turn = before + std::remainder((2 * std::atan2(seen.y, seen.w)) - before, 2 * std::numbers::pi);
        }
    }

    // What ends where it began is sway, and stays in the pose.
    const glm::dvec3 start = path_.front().offset;
    const glm::dvec3 line = path_.back().offset - start;
    if (std::abs(path_.back().turn) > least_turn) {
        for (Stride& stride : path_) {
            stride.offset -= stride.rotation() * start;
        }
    } else if (glm::length(line) > least_travel) {
        for (Stride& stride : path_) {
            stride = {line * (glm::dot(stride.offset - start, line) / glm::dot(line, line))};
        }
    } else {
        path_.clear();
    }
}

void ClipTable::remove_path(const RootBone& root) {
    const glm::dquat to_figure = rotation_of(root.parent);
    const glm::dmat4 from_figure = glm::inverse(root.parent);
    for (std::size_t row = 0; row < path_.size(); ++row) {
        const Stride back = path_[row].undone();
        if (root.position != nullptr) {
            glm::vec4& value = cell(row, *root.position);
            const glm::dvec3 place(root.parent * glm::dvec4(glm::dvec3(value), 1));
            value = glm::vec4(glm::vec3(from_figure * glm::dvec4(back.then({place}).offset, 1)), 0);
        }
        if (root.rotation != nullptr) {
            glm::vec4& value = cell(row, *root.rotation);
            value = as_value(glm::quat(glm::conjugate(to_figure) * back.rotation() * to_figure) * as_rotation(value));
        }
    }
}

std::pair<std::size_t, double> ClipTable::locate(double progress) const {
    const double place = progress * static_cast<double>(steps_);
    const std::size_t row = std::min(static_cast<std::size_t>(place), steps_ - 1);
    return {row, place - static_cast<double>(row)};
}

ClipTable::Rows ClipTable::rows(double progress) const {
    const auto [row, fraction] = locate(progress);
    const glm::vec4* before = values_.data() + (row * width_);
    return {before, before + width_, static_cast<float>(fraction)};
}

Stride ClipTable::travel(double from, double to) const {
    if (path_.empty()) {
        return {};
    }
    const auto within_loop = [this](double loops) {
        const auto [row, fraction] = locate(loops - std::floor(loops));
        return Stride{glm::mix(path_[row].offset, path_[row + 1].offset, fraction),
                      std::lerp(path_[row].turn, path_[row + 1].turn, fraction)};
    };
    const double loops = std::floor(to) - std::floor(from);
    const Stride loop = loops < 0 ? path_.back().undone() : path_.back();
    const Stride whole = loop.repeated(static_cast<std::uint64_t>(std::min(std::abs(loops), 1e15)));
    return within_loop(from).undone().then(whole).then(within_loop(to));
}

std::shared_ptr<const ClipTable> ClipTables::get(const Clip& clip, const std::optional<RootBone>& root) {
    for (auto [entry, end] = tables_.equal_range(&clip.tracks()); entry != end; ++entry) {
        if (std::shared_ptr table = entry->second.lock(); table && table->root() == root) {
            return table;
        }
    }
    std::erase_if(tables_, [](const auto& entry) { return entry.second.expired(); });
    auto table = std::make_shared<const ClipTable>(clip, root);
    tables_.emplace(&clip.tracks(), table);
    return table;
}

} // namespace gloam::animation
