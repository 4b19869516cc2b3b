#pragma once

// All that the menus, the keys and the search for a command can do.

#include "editor/panels/controls.h"
#include "editor/panels/picker.h"
#include "editor/session.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::editor {

/// What the panels share.
struct Desk {
    Session& session;
    Picker picker{};
    std::optional<glm::dvec2> cursor{}; ///< In the picture, while it is over that.
    Thing dragged{};                    ///< What was last dragged from the assets.
    bool is_flying = false;
    bool shows_panels = true;
    bool wants_rename = false;
    bool wants_search = false;
    bool wants_log = false;
    std::string wanted_material{}; ///< For the inspector to show.

    [[nodiscard]] Workbench& bench() const { return session.bench(); }
    /// Of the cursor, or else the picture's middle.
    [[nodiscard]] glm::dvec2 aim() const { return cursor.value_or(session.view_size / 2.0); }
};

/// For its lifetime, controls do nothing during a drag in the picture, and fade too while the level plays.
class Lock {
public:
    explicit Lock(const Session& session);
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
};

struct Command {
    std::string_view menu;
    /// One that starts with a minus begins a new part of its menu.
    std::string_view name;
    std::vector<ImGuiKeyChord> keys;
    std::function<void()> act;
    std::function<bool()> is_possible{};
    std::function<bool()> is_on{};
};

class Commands {
public:
    explicit Commands(Desk& desk);

    /// At the end of the frame, if it is possible then.
    void run(std::string_view name) const;
    /// With its key, as in `Undo (Ctrl+Z)`.
    [[nodiscard]] std::string tip(std::string_view name) const;
    [[nodiscard]] bool is_on(std::string_view name) const { return find(name).is_on && find(name).is_on(); }
    void take_keys() const;
    /// The items of a menu that is open.
    void show_menu(std::string_view menu) const;

private:
    [[nodiscard]] const Command& find(std::string_view name) const;
    [[nodiscard]] bool allows(const Command& command) const;
    [[nodiscard]] std::vector<ImGuiKeyChord> keys_of(const Command& command) const;
    [[nodiscard]] std::string key_text(const Command& command) const;
    void search() const;

    Desk* desk_;
    std::vector<Command> all_;
};

std::vector<Command> make_commands(Desk& desk);

} // namespace gloam::editor
