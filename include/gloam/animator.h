#pragma once

#include <gloam/animation_graph.h>
#include <gloam/blend_view.h>
#include <gloam/entity.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

template <>
std::optional<AnimationGraph> Entity::get<AnimationGraph>() const;
/// Starts the graph afresh, in place of any clip or graph before. Throws `Error`, and changes nothing, for a value out
/// of range or a name that refers to nothing.
template <>
void Entity::set<AnimationGraph>(const AnimationGraph& component);
/// Returns what it animated to rest.
template <>
void Entity::remove<AnimationGraph>();

/// What follows a clip's end. `resume` fades back to the state before it.
enum class ClipEnding { loop, hold, resume };

/// How `Animator::play` changes to a state or clip.
struct CrossFade {
    std::string layer{}; ///< Empty is the first.
    float fade = 0.2F;   ///< Seconds.
    /// For a clip. A state follows its own settings and transitions.
    ClipEnding ending = ClipEnding::loop;
    float rate = 1; ///< Multiplies its speed.
};

/// A `ClipEvent` that has been passed.
struct AnimationEvent {
    std::string name{};
    std::string clip{};
    std::string layer{};
    float weight = 1; ///< Of the clip in its state, times the layer's.
};

/// How far the first layer's clips travelled in the last update.
struct RootMotion {
    glm::vec3 offset{0}; ///< Metres, in the space of the entity's parent.
    float turn = 0;      ///< Degrees about the entity's +Y.
};

/// Steers an entity's `AnimationGraph`, which `Scene::update` advances. All that are made from one entity refer to the
/// same one. A call throws `Error` if the entity or its graph is gone, or, listing the choices, for an unknown name.
/// An empty name for a layer is the first.
class Animator {
public:
    /// Gives the entity an empty graph if it has none.
    explicit Animator(Entity entity);
    /// Gives the entity this graph.
    Animator(Entity entity, const AnimationGraph& graph);

    [[nodiscard]] const Entity& entity() const { return entity_; }

    /// False is 0 and true is 1. NaN and infinity throw `Error`.
    void set(std::string_view parameter, double value);
    [[nodiscard]] double get(std::string_view parameter) const;
    /// Sets those parameters that the graph has of `direction`, `speed`, `rise`, `grounded`, `jumping` and
    /// `air_seconds`.
    void follow(const Movement& movement);

    /// Cross-fades to a layer's state, or else to any of the entity's clips. A loop that is playing just goes on.
    void play(std::string_view name, const CrossFade& how = {});
    /// Cross-fades to the layer's first state, or to nothing if it has none.
    void stop(std::string_view layer = {}, float fade = 0.2F);
    /// Reaches the weight in `fade` seconds.
    void set_weight(std::string_view layer, float weight, float fade = 0);
    /// From 0 to 1, as far as any fade has come.
    [[nodiscard]] float weight(std::string_view layer) const;

    /// The name of the state or clip that was entered last.
    [[nodiscard]] std::string state(std::string_view layer = {}) const;
    /// How many times that has played: 0.5 is halfway through.
    [[nodiscard]] double phase(std::string_view layer = {}) const;
    /// For `Panel::plot`.
    [[nodiscard]] BlendView blend(std::string_view layer = {}) const;

    /// Those that the last update passed, layer by layer. In a physics callback, a character gives its last step's.
    [[nodiscard]] std::vector<AnimationEvent> events() const;
    /// Zero unless the graph has a `root_bone`.
    [[nodiscard]] RootMotion root_motion() const;

private:
    Entity entity_;
};

/// The descendant that a track of this name would animate. Throws `Error`, listing the bones, if there is none.
[[nodiscard]] Entity find_bone(const Entity& figure, std::string_view name);
/// Makes an object a child of that bone. Its size and `offset` are in the figure's units, whatever the bone's scale.
void attach(Entity object, const Entity& figure, std::string_view bone, const Transform& offset = {});

} // namespace gloam
