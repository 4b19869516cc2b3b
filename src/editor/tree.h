#pragma once

#include "editor/workbench.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gloam::editor {

/// The lines of the outliner: the hierarchy as far as it is unfolded, or else what a search finds.
class Tree {
public:
    struct Line {
        Id id = no_id;
        int depth = 0;
        int node = -1; ///< For `node_of`.
    };

    /// It lists them again only when they have changed.
    const std::vector<Line>& lines(Workbench& bench, const std::string& search);
    /// Its key in the model's `nodes`; empty for the line of a record.
    [[nodiscard]] std::string node_of(const Line& line) const;

    [[nodiscard]] bool has_children(Workbench& bench, const Line& line) const;
    [[nodiscard]] bool is_open(const Line& line) const { return open_.contains({line.id, node_of(line)}); }
    void toggle(const Line& line);
    /// Unfolds all above the active entity or node.
    void reveal(Workbench& bench);
    /// They are listed again.
    void forget() { listed_.first = 0; }

private:
    struct Node {
        std::string path;
        bool has_children;
    };

    void add_nodes(Workbench& bench, Id id, int depth);

    std::vector<Line> lines_;
    std::vector<Node> nodes_;
    std::set<std::pair<Id, std::string>> open_;
    std::pair<std::uint64_t, std::string> listed_{}; ///< The catalog's structure and the search.
};

} // namespace gloam::editor
