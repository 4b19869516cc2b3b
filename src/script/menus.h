#pragma once

#include "script/canvas.h"
#include "script/hud.h"

#include <gloam/actions.h>

namespace gloam::script {

enum class ItemKind { label, image, button, toggle, slider, choice };
std::span<const std::string_view> choice_names(ItemKind);

/// Lengths are pixels of a view that is 720 high, here and in a menu.
struct MenuItem {
    ItemKind kind = ItemKind::label;
    std::string text{};
    std::shared_ptr<const Typeface> font{};
    std::shared_ptr<const Picture> picture{};
    float size = 26; ///< Of its text.
    glm::vec3 color{0.9F};
    float height = 46;
    bool is_enabled = true;
    /// A toggle's is 0 or 1, and a choice's counts from 0.
    double value = 0;
    double min = 0;
    double max = 1;
    double step = 1;
    std::vector<std::string> choices{};

    [[nodiscard]] bool takes_focus() const { return kind >= ItemKind::button && is_enabled; }
};

struct Menu {
    /// What `tell` is given in place of an item's index when the user goes back.
    static constexpr int back = -1;

    std::string name{};
    std::vector<MenuItem> items{}; ///< Its title is a label too.
    int first_item = 0;            ///< After the title.
    Anchor anchor = Anchor::center;
    float width = 420;
    glm::vec3 accent{0.91F, 0.42F, 0.1F};
    float background = 0.88F;
    float dim = 0.4F;
    std::shared_ptr<const Picture> backdrop{};
    std::string sound = "builtin:click";
    bool pauses = true;
    bool goes_back = true;
    /// Calls the script, which may open and close menus. False if that has been stopped for good.
    std::function<bool(int index, double value)> tell{};
    int focus = -1;
};

/// Where a menu lies in a view, in its pixels. One that is too large for the view shrinks.
struct MenuLayout {
    MenuLayout(const Menu& menu, const glm::vec2& view);

    float unit = 1;
    Box panel;
    std::vector<Box> rows;
    /// The left and right ends of each slider and choice.
    glm::vec2 track{0};
};

/// Gives its labels the heights that their text needs.
void measure_labels(Menu& menu);
void draw_menu(const Canvas& canvas, const Menu& menu);

/// The open menus, of which the newest is shown and worked. All that works them is an action, even the pointer: it
/// becomes the item that it is over, so that a recording holds nothing that depends on the view's size.
class Menus {
public:
    /// Is given a sound, and whether the focus has only moved.
    using Feedback = std::function<void(const std::string& sound, bool is_slight)>;

    static void bind_actions(Actions& actions);

    /// Takes the place of any of that name, and keeps its focus. Throws `Error` if there are too many.
    void open(Menu menu);
    /// The newest, or that of this name.
    void close(const std::optional<std::string>& name);
    void clear();
    /// Null if none is open.
    [[nodiscard]] const Menu* top() const { return open_.empty() ? nullptr : &open_.back(); }
    [[nodiscard]] bool pause() const;

    /// In each frame.
    void point(Actions& actions, const Frame& frame);
    /// Before each step of the actions: either the menus' or the game's are muted.
    void share(Actions& actions);
    /// After it.
    void step(const Actions& actions, double seconds, const Feedback& feedback);

private:
    /// Turns a held direction into presses.
    struct Repeater {
        int way = 0;
        double seconds = 0;

        int step(double value, double step_seconds);
    };

    void note_change();
    void step_pointer(const Actions& actions, const Feedback& feedback);
    void set_focus(int index, const Feedback& feedback);
    void move_focus(int way, const Feedback& feedback);
    /// Presses a button, flips a toggle, or moves a slider or choice that way.
    void work(int index, int way, const Feedback& feedback);
    void change(int index, double value, const Feedback& feedback);
    void tell(int index, double value, const Feedback& feedback);

    std::vector<Menu> open_;
    Repeater across_;
    Repeater down_;
    int pointed_ = -1;
    int grabbed_ = -1; ///< The item that the mouse's button went down on.
    std::optional<glm::dvec2> cursor_;
    /// The cursor has moved since this menu came up. One that only happens to lie there must not take the focus.
    bool is_pointing_ = false;
    std::optional<bool> has_muted_game_;
};

} // namespace gloam::script
