#include "animation/sampling.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::animation {
namespace {

/// The two keys of a track around a time.
class Segment {
public:
    Segment(const Track& track, double time)
        : values_(&track.values), is_cubic_(track.interpolation == Interpolation::cubic),
          key_size_(track.values.size() / track.times.size()), width_(is_cubic_ ? key_size_ / 3 : key_size_) {
        const std::vector<float>& times = track.times;
        // Rounded as the keys were, or 0.1 s would fall short of a key at 0.1 s.
        const auto after = std::ranges::upper_bound(times, static_cast<float>(time));
        const auto later = static_cast<std::size_t>(after - times.begin());
        from_ = to_ = later > 0 ? later - 1 : 0;
        if (later > 0 && later < times.size() && track.interpolation != Interpolation::step) {
            to_ = later;
            seconds_ = static_cast<double>(times[to_]) - times[from_];
            fraction_ = std::max(time - times[from_], 0.0) / seconds_;
        }
    }

    [[nodiscard]] std::size_t width() const { return width_; }
    [[nodiscard]] double fraction() const { return fraction_; }
    [[nodiscard]] double start(std::size_t component) const { return value(from_, component); }
    [[nodiscard]] double end(std::size_t component) const { return value(to_, component); }

    /// One component, interpolated without regard to the others.
    [[nodiscard]] double between(std::size_t component) const {
        const double t = fraction_;
        if (!is_cubic_) {
            return std::lerp(start(component), end(component), t);
        }
        // A Hermite curve, whose slopes are stored per second.
        const double slope_out = (*values_)[(from_ * key_size_) + (2 * width_) + component];
        const double slope_in = (*values_)[(to_ * key_size_) + component];
        return std::lerp(start(component), end(component), t * t * (3 - (2 * t))) +
               (seconds_ * t * (1 - t) * (((1 - t) * slope_out) - (t * slope_in)));
    }

private:
    [[nodiscard]] double value(std::size_t key, std::size_t component) const {
        return (*values_)[(key * key_size_) + (is_cubic_ ? width_ : 0) + component];
    }

    const std::vector<float>* values_;
    bool is_cubic_;
    std::size_t key_size_;
    std::size_t width_;
    std::size_t from_ = 0;
    std::size_t to_ = 0;
    double seconds_ = 0;
    double fraction_ = 0;
};

/// Turns at a steady rate between unit quaternions, the short way round. The result is not yet of unit length.
glm::dvec4 slerp(const glm::dvec4& from, const glm::dvec4& to, double fraction) {
    const double cosine = glm::dot(from, to);
    const glm::dvec4 nearer = cosine < 0 ? -to : to;
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    if (angle == 0) {
        return from + ((nearer - from) * fraction);
    }
    return (from * std::sin((1 - fraction) * angle)) + (nearer * std::sin(fraction * angle));
}

} // namespace

glm::dvec3 sample_vector(const Track& track, double time) {
    const Segment keys(track, time);
    return {keys.between(0), keys.between(1), keys.between(2)};
}

glm::quat sample_rotation(const Track& track, double time) {
    const Segment keys(track, time);
    const glm::dvec4 start(keys.start(0), keys.start(1), keys.start(2), keys.start(3));
    glm::dvec4 rotation;
    if (track.interpolation == Interpolation::cubic) {
        rotation = {keys.between(0), keys.between(1), keys.between(2), keys.between(3)};
    } else {
        const glm::dvec4 end(keys.end(0), keys.end(1), keys.end(2), keys.end(3));
        rotation = slerp(glm::normalize(start), glm::normalize(end), keys.fraction());
    }
    // A curve between opposite quaternions passes through zero.
    const glm::vec4 unit = glm::normalize(std::isnormal(glm::dot(rotation, rotation)) ? rotation : start);
    return glm::quat::wxyz(unit.w, unit.x, unit.y, unit.z);
}

void sample_into(Transform& transform, const Track& track, double time) {
    if (track.property == TrackProperty::position) {
        transform.position = sample_vector(track, time);
    } else if (track.property == TrackProperty::rotation) {
        transform.rotation = sample_rotation(track, time);
    } else if (track.property == TrackProperty::scale) {
        transform.scale = sample_vector(track, time);
    }
}

void sample_weights(const Track& track, double time, std::vector<float>& weights) {
    const Segment keys(track, time);
    weights.resize(keys.width());
    for (std::size_t target = 0; target < weights.size(); ++target) {
        weights[target] = static_cast<float>(keys.between(target));
    }
}

} // namespace gloam::animation
