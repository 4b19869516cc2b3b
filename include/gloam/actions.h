#pragma once

#include <gloam/input.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gloam {

/// One button or axis, and what it adds to an action. A held button gives 1, a stick or trigger its place, and the
/// mouse or wheel its movement in a second.
struct InputBinding {
    std::variant<Button, Axis> source;
    double scale = 1;

    /// As in `space` or `mouse_y*-0.1`.
    [[nodiscard]] std::string text() const;
    /// The reverse. Throws `Error`, suggesting the nearest name.
    static InputBinding parse(std::string_view text);

    bool operator==(const InputBinding&) const = default;
};

/// The values of actions over a run of fixed steps. All start at 0.
struct Recording {
    /// From this step on, the action has this value.
    struct Change {
        std::uint64_t step = 0;
        std::string action{};
        double value = 0;

        bool operator==(const Change&) const = default;
    };

    int steps_per_second = 60;     ///< The only rate at which it can be replayed.
    std::uint64_t steps = 0;       ///< Its length.
    std::vector<Change> changes{}; ///< In the order of their steps.

    bool operator==(const Recording&) const = default;
};

/// Throws `Error` with the file, the line and the cause.
Recording load_recording(const std::filesystem::path& path);
/// Throws `Error` for a recording that could not be read back, or a place that cannot be written.
void save_recording(const std::filesystem::path& path, const Recording& recording);

/// Named numbers that follow the keyboard, mouse and gamepad, or a recording. They change only in `step`.
class Actions {
public:
    /// Those of a `Player`: `move_x`, `move_y`, `look_x`, `look_y`, `zoom`, `run` and `jump`.
    static Actions standard();

    /// Adds an action or replaces its bindings. A name is of a to z, digits and `_`; any other throws `Error`.
    void bind(const std::string& action, std::vector<InputBinding> bindings);
    /// Of all actions, sorted.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Takes in each frame's input. Nothing is lost or counted twice, however frames and steps fall.
    void update(const Input& input);
    /// Adds this to an action's bindings until the next call, as for a control on the screen.
    void feed(std::string_view action, double value);
    /// A muted action is 0, and stays so afterwards until what holds it is let go. A replay is never muted.
    void set_muted(std::string_view action, bool is_muted);
    /// Begins a step of this length. Throws `Error` if a recording is being made or played at another rate.
    void step(double seconds);

    // These throw `Error`, listing the actions, for an unknown name.

    [[nodiscard]] const std::vector<InputBinding>& bindings(std::string_view action) const;
    /// The sum of its bindings in this step.
    [[nodiscard]] double value(std::string_view action) const;
    /// Its value is beyond a half, either way.
    [[nodiscard]] bool held(std::string_view action) const;
    /// It became held, or ceased to be, in this step.
    [[nodiscard]] bool pressed(std::string_view action) const;
    [[nodiscard]] bool released(std::string_view action) const;
    /// What to add to the steps' sum of `value * seconds` to have it as of a frame that is drawn `lead` seconds before
    /// the last step ends. With it, a view follows the mouse at the frame rate.
    [[nodiscard]] double unstepped(std::string_view action, double lead) const;

    /// Starts a new recording with the next step.
    void record();
    /// Ends it.
    Recording stop_recording();
    /// From the next step to its end, this takes the place of all input. Throws `Error` if it has an unknown action.
    void replay(Recording recording);
    /// A recording has steps left.
    [[nodiscard]] bool is_replaying() const { return replay_.has_value(); }

    /// The share of a stick's or trigger's travel that counts as rest. Below 1.
    double dead_zone = 0.15;

private:
    struct Action {
        std::vector<InputBinding> bindings;
        double value = 0;
        double steady = 0; ///< The part of `value` that is not a movement.
        bool was_held = false;
        double recorded = 0;
        double fed = 0;
        bool is_muted = false;
        bool is_silent = false; ///< It is muted, or has been held since it was.
    };
    struct Key {
        bool held = false;
        bool tapped = false; ///< No step has seen this press yet.
        bool down = false;   ///< In this step.
    };

    [[nodiscard]] const Action& at(std::string_view action) const;
    [[nodiscard]] double position(const InputBinding& binding) const;
    [[nodiscard]] double movement(const Action& action) const;
    void step_input(double seconds);
    void step_replay();
    void step_recording();

    std::map<std::string, Action, std::less<>> actions_;
    std::map<Button, Key> keys_;
    Input axes_; ///< With the movement that no step has taken yet.
    std::optional<Recording> recording_;
    std::optional<Recording> replay_;
    std::uint64_t replayed_steps_ = 0;
    std::size_t replayed_changes_ = 0;
};

} // namespace gloam
