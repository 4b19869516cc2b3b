#pragma once

// A ready-made graph for a figure that walks, runs and jumps. Its front is +Z.

#include <gloam/animator.h>
#include <gloam/character.h>

#include <string>
#include <string_view>
#include <vector>

namespace gloam {

/// Which clips do what. All but `ground` may name none.
struct Locomotion {
    /// At their directions and speeds.
    std::vector<BlendClip> ground{};
    BlendClip jump{};
    BlendClip fall{};
    BlendClip land{};
    std::vector<ClipEvent> events{};
    /// The bone whose travel keeps clips from playing in place.
    std::string root_bone{};

    /// Picks a figure's clips by their names, and measures them with `measure_gait`. Each step is a `footstep` event.
    /// With no pair of feet, each gait gets a usual speed and the direction in its name.
    /// Throws `Error`, listing the clips, if none is for standing, walking or running.
    [[nodiscard]] static Locomotion of(const Entity& figure);

    /// One layer, with the states `ground`, `jump`, `fall` and `land`. Its parameters follow the figure's
    /// `Character` if it has one, and are otherwise for `Animator::follow` to set.
    [[nodiscard]] AnimationGraph graph() const;
};

/// Makes a model's root, with its clips, a character that `Locomotion::of` animates. What is below it is scaled to the
/// capsule's height, stood on its origin, and turned so that it walks toward +Z. Throws as `Locomotion::of` does.
void set_up_character(Entity figure, const Character& character = {});

/// Places a loop by how the figure's planted feet move: its direction, its speed at the figure's present scale, and
/// the offset at which the left foot bears the weight. Throws `Error` if there is no such clip, or no pair of feet.
[[nodiscard]] BlendClip measure_gait(const Entity& figure, std::string_view clip);

} // namespace gloam
