// Clips, in seconds. The channels of a node's chain of links are sampled together into one track for each property.

#include "io/assimp/conversion.h"

#include <cmath>
#include <iterator>
#include <numeric>
#include <set>

namespace gloam::io::assimp {
namespace {

struct WeightKey {
    double mTime;  // NOLINT(readability-identifier-naming): as in assimp's keys
    double mValue; // NOLINT(readability-identifier-naming)
};

double blend(double from, double to, double share) {
    return std::lerp(from, to, share);
}

glm::vec3 blend(const aiVector3D& from, const aiVector3D& to, double share) {
    return glm::mix(to_glm(from), to_glm(to), static_cast<float>(share));
}

glm::quat blend(const aiQuaternion& from, const aiQuaternion& to, double share) {
    return glm::slerp(to_glm(from), to_glm(to), static_cast<float>(share));
}

template <class Key>
auto sample(std::span<Key> keys, double tick) {
    const auto next = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
    const Key& from = next == keys.begin() ? *next : *std::prev(next);
    const Key& to = next == keys.end() ? from : *next;
    return blend(from.mValue, to.mValue, &from == &to ? 0 : (tick - from.mTime) / (to.mTime - from.mTime));
}

/// The moments, in the file's ticks, at which a track has keys.
class Timeline {
public:
    explicit Timeline(const aiAnimation& animation)
        : end_(std::max(animation.mDuration, 0.0)),
          ticks_per_second_(animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1), ticks_{0, end_} {
        if (!std::isfinite(end_) || !std::isfinite(ticks_per_second_)) {
            throw Error("its length is not finite");
        }
    }

    template <class Key>
    void include(std::span<Key> keys) {
        if (!std::ranges::is_sorted(keys, {}, &Key::mTime)) {
            throw Error("its keys are out of order");
        }
        for (const Key& key : keys) {
            include(key.mTime);
        }
    }

    void include(double tick) {
        if (!std::isfinite(tick)) {
            throw Error("the time of a key is not finite");
        }
        ticks_.insert(std::clamp(tick, 0.0, end_));
    }

    /// In rising order, and far enough apart to differ in seconds.
    [[nodiscard]] std::vector<double> ticks() const {
        std::vector<double> result;
        std::ranges::unique_copy(ticks_, std::back_inserter(result), {}, [&](double tick) { return seconds(tick); });
        return result;
    }

    [[nodiscard]] float seconds(double tick) const { return static_cast<float>(tick / ticks_per_second_); }

private:
    double end_;
    double ticks_per_second_;
    std::set<double> ticks_;
};

/// A node's links, and the channel of each, if any.
struct Chain {
    std::vector<std::pair<const Link*, const aiNodeAnim*>> links{};
    double metres_per_unit = 1;

    [[nodiscard]] Transform at(double tick) const {
        Transform result;
        for (const auto& [link, channel] : links) {
            Transform pose = link->rest;
            if (channel && channel->mNumPositionKeys > 0) {
                pose.position = glm::dvec3(sample(std::span(channel->mPositionKeys, channel->mNumPositionKeys), tick)) *
                                metres_per_unit;
            }
            if (channel && channel->mNumRotationKeys > 0) {
                pose.rotation = sample(std::span(channel->mRotationKeys, channel->mNumRotationKeys), tick);
            }
            if (channel && channel->mNumScalingKeys > 0) {
                pose.scale = sample(std::span(channel->mScalingKeys, channel->mNumScalingKeys), tick);
            }
            result = compose(result, pose);
        }
        return result;
    }
};

/// A turn about a pivot moves the node along an arc, which needs more keys than the turn does.
void follow_arcs(const Chain& chain, Timeline& timeline) {
    constexpr double max_step = glm::radians(2.0);
    const std::vector<double> ticks = timeline.ticks();
    for (std::size_t key = 1; key < ticks.size(); ++key) {
        const Transform from = chain.at(ticks[key - 1]);
        const Transform to = chain.at(ticks[key]);
        const double angle = 2 * std::acos(std::min<double>(std::abs(glm::dot(from.rotation, to.rotation)), 1));
        if (angle > max_step && glm::distance(chain.at(std::midpoint(ticks[key - 1], ticks[key])).position,
                                              (from.position + to.position) / 2.0) > 1e-6) {
            const int steps = static_cast<int>(std::ceil(angle / max_step));
            for (int step = 1; step < steps; ++step) {
                timeline.include(std::lerp(ticks[key - 1], ticks[key], static_cast<double>(step) / steps));
            }
        }
    }
}

Track empty_track(std::size_t node, TrackProperty property, const Timeline& timeline, const Conversion& conversion) {
    Track track{.node = conversion.draft.nodes[node].node.name, .node_index = node, .property = property};
    for (const double tick : timeline.ticks()) {
        track.times.push_back(timeline.seconds(tick));
    }
    return track;
}

void add_transform_tracks(const Chain& chain, std::size_t node, Timeline timeline, const Conversion& conversion,
                          ClipData& clip) {
    for (const auto& [link, channel] : chain.links) {
        if (channel) {
            timeline.include(std::span(channel->mPositionKeys, channel->mNumPositionKeys));
            timeline.include(std::span(channel->mRotationKeys, channel->mNumRotationKeys));
            timeline.include(std::span(channel->mScalingKeys, channel->mNumScalingKeys));
        }
    }
    if (chain.links.size() > 1) {
        follow_arcs(chain, timeline);
    }
    Track positions = empty_track(node, TrackProperty::position, timeline, conversion);
    Track rotations = empty_track(node, TrackProperty::rotation, timeline, conversion);
    Track scales = empty_track(node, TrackProperty::scale, timeline, conversion);
    glm::quat rotation = conversion.draft.nodes[node].node.transform.rotation;
    for (const double tick : timeline.ticks()) {
        const Transform pose = chain.at(tick);
        const glm::vec3 position(pose.position);
        rotation = glm::dot(rotation, pose.rotation) < 0 ? -pose.rotation : pose.rotation;
        positions.values.insert(positions.values.end(), {position.x, position.y, position.z});
        rotations.values.insert(rotations.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
        scales.values.insert(scales.values.end(), {pose.scale.x, pose.scale.y, pose.scale.z});
    }
    clip.tracks.insert(clip.tracks.end(), {std::move(positions), std::move(rotations), std::move(scales)});
}

/// A key lists only the shapes that are keyed at its time, so each shape is a curve of its own.
void add_morph_track(const aiMeshMorphAnim& channel, const aiMesh& mesh, std::size_t node, Timeline timeline,
                     Conversion& conversion, ClipData& clip) {
    // assimp marks in-between shapes by their weight, but numbers its keys as if there were none.
    if (std::ranges::any_of(std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes),
                            [](const aiAnimMesh* shape) { return shape->mWeight != 1; })) {
        conversion.draft.warn("blend shapes with in-between shapes are not animated");
        return;
    }
    const std::span keys(channel.mKeys, channel.mNumKeys);
    timeline.include(keys);
    std::vector<std::vector<WeightKey>> curves(mesh.mNumAnimMeshes);
    for (const aiMeshMorphKey& key : keys) {
        for (unsigned entry = 0; entry < key.mNumValuesAndWeights; ++entry) {
            if (key.mValues[entry] < curves.size()) {
                curves[key.mValues[entry]].push_back({key.mTime, key.mWeights[entry]});
            }
        }
    }
    Track track = empty_track(node, TrackProperty::morph_weights, timeline, conversion);
    const std::vector<unsigned> order = morph_order(mesh);
    for (const double tick : timeline.ticks()) {
        for (const unsigned shape : order) {
            track.values.push_back(curves[shape].empty() ? 0
                                                         : static_cast<float>(sample(std::span(curves[shape]), tick)));
        }
    }
    clip.tracks.push_back(std::move(track));
}

const aiMesh* mesh_with_shapes(const aiNode* holder, const aiScene& scene) {
    for (unsigned slot = 0; holder && slot < holder->mNumMeshes; ++slot) {
        if (const aiMesh* mesh = scene.mMeshes[holder->mMeshes[slot]]; mesh->mNumAnimMeshes > 0) {
            return mesh;
        }
    }
    return nullptr;
}

ClipData read_clip(const aiAnimation& animation, Conversion& conversion) {
    std::map<std::string, const aiNodeAnim*> channels;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        channels.emplace(text_of(channel->mNodeName), channel);
    }
    std::map<std::string, const aiMeshMorphAnim*> morph_channels;
    for (const aiMeshMorphAnim* channel : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
        const std::string name = text_of(channel->mName);
        // The number of the node's geometry follows a star.
        morph_channels.emplace(name.substr(0, name.rfind('*')), channel);
    }

    const Timeline timeline(animation);
    ClipData clip{.name = text_of(animation.mName)};
    for (std::size_t node = 0; node < conversion.origins.size(); ++node) {
        const Origin& origin = conversion.origins[node];
        Chain chain{.metres_per_unit = conversion.metres_per_unit};
        bool moves = false;
        for (const Link& link : origin.links) {
            const auto channel = channels.find(link.name);
            chain.links.emplace_back(&link, channel == channels.end() ? nullptr : channel->second);
            moves = moves || channel != channels.end();
        }
        if (moves && find_node(origin.links.back().name, conversion) == node) {
            add_transform_tracks(chain, node, timeline, conversion, clip);
        }
        if (const aiMesh* mesh = mesh_with_shapes(origin.mesh_holder, conversion.scene)) {
            if (const auto found = morph_channels.find(text_of(origin.mesh_holder->mName));
                found != morph_channels.end()) {
                add_morph_track(*found->second, *mesh, node, timeline, conversion, clip);
            }
        }
    }
    return clip;
}

} // namespace

void convert_clips(Conversion& conversion) {
    for (const aiAnimation* animation : std::span(conversion.scene.mAnimations, conversion.scene.mNumAnimations)) {
        ClipData clip =
            at_place("clip " + excerpt(text_of(animation->mName)), [&] { return read_clip(*animation, conversion); });
        if (clip.name.empty()) {
            clip.name = std::to_string(conversion.draft.clips.size()); // so that it can be chosen
        }
        if (!clip.tracks.empty()) {
            conversion.draft.clips.push_back(std::move(clip));
        }
    }
}

} // namespace gloam::io::assimp
