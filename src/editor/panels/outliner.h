#pragma once

#include "editor/panels/commands.h"
#include "editor/tree.h"

#include <string>

namespace gloam::editor {

class Outliner {
public:
    void show(Desk& desk, const Commands& commands);
    /// For another level.
    void forget() { tree_.forget(); }

private:
    void show_lines(Desk& desk, const std::vector<Tree::Line>& lines);
    void show_line(Desk& desk, const std::vector<Tree::Line>& lines, int index);
    void take_clicks(Desk& desk, const std::vector<Tree::Line>& lines, int index);
    void show_rename(Desk& desk, const Rect& rect);
    void select(Desk& desk, Selection selection);

    Tree tree_;
    std::string search_;
    Selection shown_; ///< Any other is scrolled into view.
    bool scrolls_ = false;
    bool opens_menu_ = false;
    Id renamed_ = no_id;
    bool starts_rename_ = false;
    std::string name_;
};

} // namespace gloam::editor
