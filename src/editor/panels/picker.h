#pragma once

#include "editor/session.h"

#include <functional>
#include <string>
#include <vector>

namespace gloam::editor {

/// A list that pops up, and narrows as the user types.
class Picker {
public:
    struct Item {
        std::string_view icon;
        std::string name;
        std::string detail;
        std::function<void()> act;
    };

    /// It opens at the cursor.
    void open(std::string prompt, std::vector<Item> items);
    void show(Session& session);
    [[nodiscard]] bool is_opening() const { return opens_; }

private:
    void take_keys();
    void narrow();
    /// True if it is clicked.
    bool show_item(int index);

    std::string prompt_;
    std::vector<Item> items_;
    std::string typed_;
    std::vector<const Item*> shown_;
    int chosen_ = 0;
    bool opens_ = false;
    bool follows_keys_ = false;
};

/// Shows the session's dialog, if it has one.
void show_dialog(Session& session);

} // namespace gloam::editor
