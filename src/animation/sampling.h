#pragma once

// The value of a checked track at a time. Before its first key and after its last, it holds that key.

#include <gloam/animation.h>
#include <gloam/geometry.h>

#include <vector>

namespace gloam::animation {

/// For positions and scales.
glm::dvec3 sample_vector(const Track& track, double time);
/// Unit length.
glm::quat sample_rotation(const Track& track, double time);
/// Sets the part of a transform that the track is for, if any.
void sample_into(Transform& transform, const Track& track, double time);
/// Resizes `weights` to the track's number of targets.
void sample_weights(const Track& track, double time, std::vector<float>& weights);

} // namespace gloam::animation
