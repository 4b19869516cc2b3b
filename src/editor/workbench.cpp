#include "editor/workbench.h"

#include "level/model_entry.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace gloam::editor {
namespace {

/// About a millisecond's worth.
constexpr std::size_t followers_at_a_time = 500;

} // namespace

Selection::Selection(std::vector<Id> ids) : active_(ids.empty() ? no_id : ids.back()) {
    if (!std::ranges::is_sorted(ids)) {
        std::ranges::sort(ids);
    }
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    ids_ = std::make_shared<const std::vector<Id>>(std::move(ids));
}

Selection::Selection(Id id, std::string node) : Selection(std::vector{id}) {
    node_ = std::move(node);
}

bool Selection::contains(Id id) const {
    return std::ranges::binary_search(ids(), id);
}

Selection Selection::with(std::span<const Id> more) const {
    const Selection added(std::vector(more.begin(), more.end()));
    std::vector<Id> all;
    std::ranges::set_union(ids(), added.ids(), std::back_inserter(all));
    Selection joined(std::move(all));
    joined.active_ = added.empty() ? active_ : added.active_;
    return joined;
}

Selection Selection::without(std::span<const Id> fewer) const {
    const Selection removed(std::vector(fewer.begin(), fewer.end()));
    std::vector<Id> rest;
    std::ranges::set_difference(ids(), removed.ids(), std::back_inserter(rest));
    Selection left(std::move(rest));
    left.active_ = left.contains(active_) ? active_ : left.active_;
    return left;
}

std::vector<Id> Selection::sample(std::size_t most) const {
    std::vector<Id> some(std::min(most, ids().size()));
    for (std::size_t index = 0; index < some.size(); ++index) {
        some[index] = ids()[index * ids().size() / some.size()];
    }
    return some;
}

Workbench::Workbench(const Engine& engine, const std::filesystem::path& path,
                     const std::optional<std::string>& recovered, level::Adjust adjust)
    : level_(engine, path, recovered, std::move(adjust)), catalog_(level_) {}

const Catalog& Workbench::catalog() {
    catalog_.update(followers_at_a_time);
    return catalog_;
}

std::vector<Id> Workbench::roots() const {
    std::vector<Id> found;
    std::ranges::copy_if(selection_.ids(), std::back_inserter(found), [this](Id id) {
        do {
            id = document().parent(id);
        } while (id != no_id && !selection_.contains(id));
        return id == no_id;
    });
    return found;
}

Entity Workbench::entity(Id id, const std::string& node) {
    if (node.empty()) {
        return stage().entity(id);
    }
    const auto all = nodes(id);
    const auto found = std::ranges::find(all, node, &std::pair<std::string, Entity>::first);
    return found != all.end() ? found->second : Entity();
}

std::vector<std::pair<std::string, Entity>> Workbench::nodes(Id id) {
    const Json* record = document().find(id);
    // A model's root is made after a prefab's entities.
    const std::span<const Entity> content = stage().content(id);
    if (record == nullptr || !record->contains("model") || content.empty() || !content.back()) {
        return {};
    }
    return level::node_paths(content.back());
}

void Workbench::edit(std::string label, const std::function<void()>& work) {
    if (std::exchange(label_, std::move(label)).empty()) {
        before_ = selection_;
    }
    try {
        work();
    } catch (...) {
        cancel();
        throw;
    }
}

void Workbench::step(std::string label, const std::function<void()>& work) {
    finish();
    edit(std::move(label), work);
    finish();
}

void Workbench::finish() {
    std::string label = std::exchange(label_, {});
    if (level_.history().is_open()) {
        level_.commit(std::move(label));
        selections_[level_.history().position()] = {before_, selection_};
    }
}

void Workbench::cancel() {
    if (!std::exchange(label_, {}).empty()) {
        level_.cancel();
        selection_ = before_;
    }
}

void Workbench::undo() {
    finish();
    const std::uint64_t position = level_.history().position();
    if (level_.undo()) {
        selection_ = selections_[position].first;
    }
}

void Workbench::redo() {
    finish();
    if (level_.redo()) {
        selection_ = selections_[level_.history().position()].second;
    }
}

void Workbench::reload_assets() {
    level_.reload_assets();
    catalog_.rebuild();
}

Place place_of_node(const std::string& node) {
    return node.empty() ? Place() : Place("/model/nodes") / node;
}

const Json* find_at(const Json& json, const Place& place) {
    if (place.empty()) {
        return &json;
    }
    const Json* above = find_at(json, place.parent_pointer());
    if (above == nullptr || above->is_string()) {
        return place.back() == "file" ? above : nullptr;
    }
    const Place last = Place() / place.back();
    return above->contains(last) ? &above->at(last) : nullptr;
}

} // namespace gloam::editor
