#include "editor/tree.h"

#include "core/text.h"

#include <ranges>
#include <unordered_map>

namespace gloam::editor {

const std::vector<Tree::Line>& Tree::lines(Workbench& bench, const std::string& search) {
    if (const std::pair wanted(bench.catalog().structure(), search); std::exchange(listed_, wanted) == wanted) {
        return lines_;
    }
    lines_.clear();
    nodes_.clear();
    if (!search.empty()) {
        for (const Id id : bench.catalog().matching(lower_case(trimmed(search)))) {
            lines_.push_back({id});
        }
        return lines_;
    }
    std::set<Id> open_ids;
    for (const auto& [id, node] : open_) {
        if (node.empty()) {
            open_ids.insert(id);
        }
    }
    // Hierarchies can be too deep for recursion.
    std::vector<std::ranges::subrange<std::set<Id>::const_iterator>> waiting{bench.document().children(no_id)};
    while (!waiting.empty()) {
        if (waiting.back().empty()) {
            waiting.pop_back();
            continue;
        }
        const Line line{waiting.back().front(), static_cast<int>(waiting.size()) - 1};
        waiting.back().advance(1);
        lines_.push_back(line);
        if (open_ids.contains(line.id)) {
            add_nodes(bench, line.id, line.depth + 1);
            waiting.emplace_back(bench.document().children(line.id));
        }
    }
    return lines_;
}

void Tree::add_nodes(Workbench& bench, Id id, int depth) {
    std::unordered_map<Entity, std::string> paths;
    for (auto& [path, entity] : bench.nodes(id)) {
        paths.emplace(entity, std::move(path));
    }
    if (paths.empty()) {
        return;
    }
    std::vector<std::pair<Entity, int>> waiting{{bench.stage().content(id).back(), depth - 1}};
    while (!waiting.empty()) {
        const auto [entity, own_depth] = waiting.back();
        waiting.pop_back();
        const std::vector<Entity> children = entity.children();
        if (own_depth >= depth) {
            lines_.push_back({id, own_depth, static_cast<int>(nodes_.size())});
            nodes_.push_back({paths.at(entity), !children.empty()});
        }
        if (own_depth < depth || is_open(lines_.back())) {
            for (const Entity& child : children | std::views::reverse) {
                waiting.emplace_back(child, own_depth + 1);
            }
        }
    }
}

std::string Tree::node_of(const Line& line) const {
    return line.node < 0 ? "" : nodes_[static_cast<std::size_t>(line.node)].path;
}

bool Tree::has_children(Workbench& bench, const Line& line) const {
    if (line.node >= 0) {
        return nodes_[static_cast<std::size_t>(line.node)].has_children;
    }
    return listed_.second.empty() &&
           (!bench.document().children(line.id).empty() || bench.document().find(line.id)->contains("model"));
}

void Tree::toggle(const Line& line) {
    if (open_.erase({line.id, node_of(line)}) == 0) {
        open_.emplace(line.id, node_of(line));
    }
    listed_.first = 0;
}

void Tree::reveal(Workbench& bench) {
    const std::size_t before = open_.size();
    const Id active = bench.selection().active();
    const std::string& node = bench.selection().node();
    for (std::size_t end = 0; end < node.size(); end = node.find('/', end + 1)) {
        open_.emplace(active, node.substr(0, end));
    }
    for (Id id = active == no_id ? no_id : bench.document().parent(active); id != no_id;
         id = bench.document().parent(id)) {
        open_.emplace(id, "");
    }
    listed_.first = open_.size() == before ? listed_.first : 0;
}

} // namespace gloam::editor
