#pragma once

// Plain data that says how an entity's clips blend and follow each other. It names clips, bones and parameters, so one
// graph serves any number of entities.

#include <gloam/reflect.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

namespace detail {
inline constexpr FieldInfo fade_info{.doc = "How long the cross-fade takes.", .unit = "s", .min = 0, .max = 1e6};
} // namespace detail

/// A clip at its place in a blend space.
struct BlendClip {
    std::string clip{};
    float x = 0;
    float y = 0;
    float rate = 1;
    float offset = 0;
    bool synced = true;

    bool operator==(const BlendClip&) const = default;

    void reflect(Fields& fields) {
        fields.add("x", &x, {.doc = "Its place on the first axis.", .min = -1e9, .max = 1e9});
        fields.add("y", &y, {.doc = "Its place on the second axis.", .min = -1e9, .max = 1e9});
        fields.add("rate", &rate, {.doc = "Below 0 it runs backwards.", .min = -1000, .max = 1000});
        fields.add("offset", &offset, {.doc = "The part of it that is over at phase 0.", .min = 0, .max = 1});
        fields.add("synced", &synced, {.doc = "Share the state's phase. Otherwise it keeps its own pace."});
    }
};

/// With `direction_speed`, X is in degrees, 0 ahead and 90 to the left, and wraps at 180. Y is in m/s.
enum class BlendAxes { plain, direction_speed };
std::span<const std::string_view> choice_names(BlendAxes);

/// One clip, or a blend space of several. With none, the layers below show through.
struct AnimationState {
    std::string name{};
    std::vector<BlendClip> clips{};
    /// The parameters that pick a point among the clips. An empty name is 0.
    std::string x{};
    std::string y{};
    BlendAxes axes = BlendAxes::plain;
    bool loops = true;
    float rate = 1;
    float smoothing = 0;
    float max_pace = 1;

    bool operator==(const AnimationState&) const = default;

    void reflect(Fields& fields) {
        fields.add("axes", &axes, {.doc = "What X and Y are."});
        fields.add("loops", &loops, {.doc = "Otherwise it holds its last pose."});
        fields.add("rate", &rate, {.doc = "Multiplies its clips' rates.", .min = 0, .max = 1000});
        fields.add("smoothing", &smoothing,
                   {.doc = "How far the point lags behind the parameters.", .unit = "s", .min = 0, .max = 1000});
        fields.add("max_pace", &max_pace,
                   {.doc = "With direction_speed, how many times faster or slower it may play to match the speed.",
                    .min = 1,
                    .max = 1000});
    }
};

/// Of a parameter with a value.
enum class Comparison { above, below, equal, unequal };
std::span<const std::string_view> choice_names(Comparison);

/// By default, that a parameter is true.
struct TransitionCondition {
    std::string parameter{};
    Comparison comparison = Comparison::unequal;
    float value = 0;

    bool operator==(const TransitionCondition&) const = default;

    void reflect(Fields& fields) {
        fields.add("comparison", &comparison, {.doc = "How the parameter must stand to the value."});
        fields.add("value", &value, {.doc = "False is 0 and true is 1."});
    }
};

/// Taken as soon as all its conditions hold. Of several, the first is.
struct AnimationTransition {
    std::string from{}; ///< Empty is any state but `to`.
    std::string to{};   ///< Like `from`, a state of its layer.
    std::vector<TransitionCondition> when{};
    float after = 0;
    float fade = 0.2F;

    bool operator==(const AnimationTransition&) const = default;

    void reflect(Fields& fields) {
        fields.add("after", &after, {.doc = "The phase to wait for: 1 is the state's end.", .min = 0, .max = 1e6});
        fields.add("fade", &fade, detail::fade_info);
    }
};

/// A state machine, which starts in its first state.
struct AnimationLayer {
    std::string name{};
    std::vector<AnimationState> states{};
    std::vector<AnimationTransition> transitions{};
    /// How much it moves each bone and that bone's descendants, from 0 to 1. Empty is the whole entity.
    std::map<std::string, float> mask{};
    float weight = 1;
    bool additive = false;

    bool operator==(const AnimationLayer&) const = default;

    void reflect(Fields& fields) {
        fields.add("weight", &weight, {.doc = "How much it covers the layers below, at first.", .min = 0, .max = 1});
        fields.add("additive", &additive, {.doc = "Add how its clips differ from their first poses."});
    }
};

/// A moment in a clip, such as a footstep, that `Animator::events` reports.
struct ClipEvent {
    std::string clip{};
    std::string name{};
    float time = 0;

    bool operator==(const ClipEvent&) const = default;

    void reflect(Fields& fields) { fields.add("time", &time, {.doc = "Within the clip.", .unit = "s", .min = 0}); }
};

/// What a figure's body is doing, as far as its animation cares.
struct Movement {
    glm::vec3 local_velocity{0}; ///< In m/s as it faces: +Z is forward and +X is to its left.
    bool grounded = true;
    bool jumping = false;   ///< It left the ground by jumping, and has not landed.
    double air_seconds = 0; ///< Since it was last grounded.
};

/// The component that animates its entity and that entity's descendants. An `Animator` steers it.
struct AnimationGraph {
    /// Lowest first. None is one layer with no states, on which `Animator::play` cross-fades clips.
    std::vector<AnimationLayer> layers{};
    /// With their first values.
    std::map<std::string, float> parameters{};
    /// Parameters that are true for one update after they are set.
    std::vector<std::string> triggers{};
    std::vector<ClipEvent> events{};
    /// The bone whose travel over the ground is taken out of the clips, as root motion. Empty is none.
    std::string root_bone{};
    bool moves_entity = true;
    /// On or below a `Character`, each physics step sets those that it has of the parameters that `Animator::follow`
    /// sets.
    bool follows_character = false;

    bool operator==(const AnimationGraph&) const = default;

    void reflect(Fields& fields) {
        fields.add("moves_entity", &moves_entity, {.doc = "Apply root motion. Otherwise it is only reported."});
        fields.add("follows_character", &follows_character, {.doc = "Take speed, direction and so on from it."});
    }
};

} // namespace gloam
