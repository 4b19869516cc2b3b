#include "editor/catalog.h"

#include "core/text.h"
#include "level/kinds.h"

#include <glm/common.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace gloam::editor {
namespace {

constexpr std::size_t leaf_size = 64;

/// Halves them along their longest side, again and again, so that each leaf's are neighbours.
void gather_neighbours(std::span<std::pair<glm::dvec3, std::size_t>> points) {
    if (points.size() <= leaf_size) {
        return;
    }
    Bounds box;
    for (const auto& point : points) {
        box.include(point.first);
    }
    const glm::dvec3 size = box.size();
    const int longer = size.x > size.y ? 0 : 1;
    const int axis = size[longer] > size.z ? longer : 2;
    const std::size_t half = (points.size() + leaf_size - 1) / leaf_size / 2 * leaf_size;
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const auto& point) { return point.first[axis]; });
    gather_neighbours(points.first(half));
    gather_neighbours(points.subspan(half));
}

bool overlap(const Bounds& a, const Bounds& b) {
    return glm::max(a.min, b.min) == glm::min(glm::max(a.min, b.min), glm::min(a.max, b.max));
}

std::string file_title(const Json& link) {
    const Json* file = link.is_string() ? &link : level::member(link, "file");
    std::string text = file != nullptr && file->is_string() ? file->get<std::string>() : "";
    text.erase(0, text.find_last_of("/\\:") + 1);
    return text.substr(0, text.rfind('.'));
}

} // namespace

std::string label_for(std::string_view key) {
    std::string label(key);
    std::ranges::replace_if(label, [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    const bool is_short_form = key == "gi" || key == "lod" || key == "lut" || key == "ior";
    for (char& letter : std::span(label).first(is_short_form || key.empty() ? key.size() : 1)) {
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return label;
}

std::string title_of(const Json& record) {
    if (const Json* name = level::member(record, "name");
        name != nullptr && name->is_string() && !level::is_blank(*name)) {
        return name->get<std::string>();
    }
    for (const char* key : {"prefab", "model"}) {
        if (const Json* link = level::member(record, key); link != nullptr && !file_title(*link).empty()) {
            return label_for(file_title(*link));
        }
    }
    for (const level::Kind& kind : level::kinds()) {
        if (const Json* component = level::member(record, kind.key)) {
            const Json* shape = kind.key == "mesh" ? level::member(*component, "shape") : nullptr;
            return label_for(shape != nullptr && shape->is_string() ? shape->get_ref<const std::string&>() : kind.key);
        }
    }
    return "Entity";
}

Catalog::Catalog(level::OpenLevel& level) : level_(&level) {
    rebuild();
}

void Catalog::rebuild() {
    std::ignore = level_->take_changes();
    terrains_.clear();
    std::vector<Entry> described;
    std::vector<std::pair<glm::dvec3, std::size_t>> points;
    for (const auto& [id, record] : level_->document().records()) {
        points.emplace_back(described.emplace_back(describe(id, record)).box.center(), points.size());
    }
    gather_neighbours(points);
    entries_.clear();
    places_.clear();
    free_places_.clear();
    sweeps_.clear();
    for (const auto& point : points) {
        places_[described[point.second].id] = entries_.size();
        entries_.push_back(std::move(described[point.second]));
    }
    leaves_.assign((entries_.size() + leaf_size - 1) / leaf_size, {});
    for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
        fit(leaf);
    }
    ++structure_;
}

void Catalog::update(std::size_t budget) {
    std::vector<Id> changes = level_->take_changes();
    std::ranges::sort(changes);
    changes.erase(std::ranges::unique(changes).begin(), changes.end());
    std::erase(changes, no_id);
    for (const Id id : changes) {
        refresh(id);
    }
    for (; budget > 0 && !sweeps_.empty(); --budget) {
        auto& [parent, last] = *sweeps_.begin();
        const std::set<Id>& children = level_->document().children(parent);
        if (const auto next = children.upper_bound(last); next != children.end()) {
            refresh(last = *next);
        } else {
            sweeps_.erase(sweeps_.begin());
        }
    }
    for (const std::size_t leaf : std::exchange(stale_leaves_, {})) {
        fit(leaf);
    }
}

Catalog::Entry Catalog::describe(Id id, const Json& record) {
    const level::Document& document = level_->document();
    Entry entry{.id = id, .parent = document.parent(id), .words = '\n' + lower_case(title_of(record)) + '\n'};
    bool has_component = false;
    for (const auto& pair : record.items()) {
        if (pair.key() == "prefab" || level::find_kind(pair.key()) != nullptr) {
            entry.words += pair.key() + '\n';
            has_component = true;
        }
    }
    for (const Entity& part : parts(id)) {
        entry.box.include(mesh_bounds(part));
    }
    if (const Entity entity = level_->stage().entity(id)) {
        entry.origin = entity.world_matrix()[3];
    }
    if (record.contains("terrain")) {
        terrains_.insert(id);
    } else if (!record.contains("grass") && !record.contains("scatter")) { // these are everywhere on their terrain
        entry.is_unseen = entry.box.empty() && (has_component || document.children(id).empty());
    }
    if (entry.box.empty()) {
        entry.box.include(entry.origin);
    }
    return entry;
}

void Catalog::refresh(Id id) {
    terrains_.erase(id);
    const Json* record = level_->document().find(id);
    auto place = places_.find(id);
    if (record == nullptr && place == places_.end()) {
        return;
    }
    if (place == places_.end()) {
        if (free_places_.empty()) {
            free_places_.push_back(entries_.size());
            entries_.emplace_back();
            leaves_.resize((entries_.size() + leaf_size - 1) / leaf_size);
        }
        place = places_.emplace(id, free_places_.back()).first;
        free_places_.pop_back();
    }
    Entry& entry = entries_[place->second];
    const Entry old = std::exchange(entry, record != nullptr ? describe(id, *record) : Entry());
    stale_leaves_.insert(place->second / leaf_size);
    if (old.words != entry.words || old.parent != entry.parent) {
        ++structure_;
    }
    if (const auto above = places_.find(entry.parent); old.parent != entry.parent && above != places_.end()) {
        // What was an empty entity may now be a group.
        Entry& group = entries_[above->second];
        group.is_unseen = group.is_unseen && std::ranges::count(group.words, '\n') > 2;
    }
    if (record == nullptr) {
        free_places_.push_back(place->second);
        places_.erase(place);
    } else if (!level_->document().children(id).empty()) {
        sweeps_[id] = no_id;
    }
}

void Catalog::fit(std::size_t leaf) {
    Leaf fitted;
    for (std::size_t place = leaf * leaf_size; place < std::min((leaf + 1) * leaf_size, entries_.size()); ++place) {
        fitted.box.include(entries_[place].box);
        fitted.has_unseen = fitted.has_unseen || entries_[place].is_unseen;
    }
    leaves_[leaf] = fitted;
}

template <class Test, class Visit>
void Catalog::search(const Test& test, const Visit& visit) const {
    for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
        const std::size_t end = test(leaves_[leaf]) ? std::min((leaf + 1) * leaf_size, entries_.size()) : 0;
        for (std::size_t place = leaf * leaf_size; place < end; ++place) {
            if (entries_[place].id != no_id) {
                visit(entries_[place]);
            }
        }
    }
}

const Catalog::Entry* Catalog::find(Id id) const {
    const auto place = places_.find(id);
    return place == places_.end() ? nullptr : &entries_[place->second];
}

Bounds Catalog::bounds() const {
    Bounds all;
    search([](const Leaf&) { return true; },
           [&](const Entry& entry) {
               if (entry.box.min != entry.box.max) {
                   all.include(entry.box);
               }
           });
    return all;
}

std::vector<Entity> Catalog::parts(Id id) const {
    const Entity own = level_->stage().entity(id);
    if (!own) {
        return {};
    }
    std::vector<Entity> all{own};
    for (const Entity& made : level_->stage().content(id)) {
        std::ranges::copy(made ? branch_of(made) : std::vector<Entity>(), std::back_inserter(all));
    }
    return all;
}

std::optional<Hit> Catalog::cast(const Ray& ray, const std::function<bool(Id)>& accepts) const {
    std::vector<std::pair<double, Id>> candidates;
    candidates.reserve(terrains_.size());
    for (const Id id : terrains_) {
        candidates.emplace_back(0, id);
    }
    search([&](const Leaf& leaf) { return span_in(ray, leaf.box).has_value(); },
           [&](const Entry& entry) {
               if (const std::optional span = span_in(ray, entry.box)) {
                   candidates.emplace_back(span->x, entry.id);
               }
           });
    std::ranges::sort(candidates);
    Hit nearest;
    for (const auto& [entry, id] : candidates) {
        if (entry > nearest.distance || (accepts && !accepts(id))) {
            continue;
        }
        for (const Entity& part : parts(id)) {
            if (const std::optional contact = meet(ray, part, nearest.distance)) {
                nearest = {id, part, ray.at(contact->distance), contact->normal, contact->distance};
            }
        }
    }
    return nearest.id != no_id ? std::optional(nearest) : std::nullopt;
}

std::vector<Id> Catalog::within(const View& view, const glm::dvec2& low, const glm::dvec2& high) const {
    std::vector<Id> ids;
    search([&](const Leaf& leaf) { return view.may_show(leaf.box, low, high); },
           [&](const Entry& entry) {
               const std::optional pixel = view.project(entry.box.center());
               if (pixel && *pixel == glm::clamp(*pixel, low, high) &&
                   (entry.is_unseen || entry.box.min != entry.box.max)) {
                   ids.push_back(entry.id);
               }
           });
    std::ranges::sort(ids);
    return ids;
}

std::vector<Id> Catalog::touching(const Bounds& box) const {
    std::vector<Id> ids;
    search([&](const Leaf& leaf) { return overlap(leaf.box, box); },
           [&](const Entry& entry) {
               if (overlap(entry.box, box)) {
                   ids.push_back(entry.id);
               }
           });
    return ids;
}

std::vector<const Catalog::Entry*> Catalog::unseen(const View& view, std::size_t most) const {
    std::vector<std::pair<double, const Entry*>> seen;
    search([&](const Leaf& leaf) { return leaf.has_unseen && view.may_show(leaf.box, {0, 0}, view.size()); },
           [&](const Entry& entry) {
               const std::optional pixel = entry.is_unseen ? view.project(entry.origin) : std::nullopt;
               if (pixel && *pixel == glm::clamp(*pixel, glm::dvec2(0), view.size())) {
                   seen.emplace_back(glm::dot(entry.origin - view.eye(), view.axes()[2]), &entry);
               }
           });
    const auto end = seen.begin() + static_cast<std::ptrdiff_t>(std::min(most, seen.size()));
    std::ranges::partial_sort(seen, end);
    std::vector<const Entry*> nearest;
    std::transform(std::reverse_iterator(end), seen.rend(), std::back_inserter(nearest),
                   [](const auto& pair) { return pair.second; });
    return nearest;
}

std::vector<Id> Catalog::matching(std::string_view text) const {
    std::vector<Id> ids;
    search([](const Leaf&) { return true; },
           [&](const Entry& entry) {
               if (entry.words.find(text) != std::string::npos) {
                   ids.push_back(entry.id);
               }
           });
    std::ranges::sort(ids);
    return ids;
}

} // namespace gloam::editor
