#include "level/stage.h"

#include "core/files.h"
#include "io/input.h"
#include "level/builder.h"
#include "level/grids.h"

#include <algorithm>
#include <utility>

namespace gloam::level {
namespace {

/// Null where it has none.
const Json& part(const Json& object, std::string_view key) {
    static const Json none;
    const Json* found = member(object, key);
    return found != nullptr ? *found : none;
}

bool has_late_kind(const Json& record) {
    return std::ranges::any_of(kinds(), [&](const Kind& kind) { return kind.is_late && record.contains(kind.key); });
}

/// The two have the same keys, and differ at most in where they are and what they are called.
bool has_only_moved(const Json& record, const Json& old) {
    const auto keeps = [&](const auto& pair) {
        const std::string& key = pair.key();
        const bool is_place =
            key == "position" || key == "rotation" || key == "scale" || key == "name" || key == "parent";
        return is_place ? record.contains(key) : part(record, key) == pair.value() && part(old, key) == pair.value();
    };
    return std::ranges::all_of(record.items(), keeps) && std::ranges::all_of(old.items(), keeps);
}

/// An entry is read only when something uses it, which may be late in a game.
template <class Entry>
void check_table_keys(const Scope& scope, std::string_view table, const std::string& noun) {
    Entry entry;
    const Form form(entry);
    for (const auto& item : part(scope.source().document.header(), table).items()) {
        scope.stage().problems().attempt(noun + ' ' + io::excerpt(item.key()),
                                         [&] { form.check_keys(item.value(), scope); });
    }
}

} // namespace

Stage::Stage(std::shared_ptr<Assets> assets, std::shared_ptr<Source> source, StageUse use, Adjust adjust)
    : assets_(std::move(assets)), use_(use), adjust_(std::move(adjust)), scene_(assets_->engine().create_scene()),
      scope_(*this, std::move(source)), problems_(*assets_, display(scope_.source().path), use == StageUse::editing) {
    read_header();
    for (const Id id : scope_.source().document.branch(no_id)) {
        create(id);
    }
    settle();
}

Entity Stage::entity(Id id) const {
    const auto found = scope_.entities().find(id);
    return found == scope_.entities().end() ? Entity() : found->second;
}

Id Stage::owner(Entity entity) const {
    for (; entity; entity = entity.parent()) {
        if (const auto found = owners_.find(entity); found != owners_.end()) {
            return found->second;
        }
    }
    return no_id;
}

std::span<const Entity> Stage::content(Id id) const {
    const auto found = contents_.find(id);
    return found == contents_.end() ? std::span<const Entity>() : found->second;
}

Grid Stage::grid(const Scope& scope, const std::string& name) {
    const Grid& shared = load_grid(scope, name);
    if (use_ == StageUse::editing) {
        return shared;
    }
    const auto found = grid_copies_.find(&shared);
    return (found != grid_copies_.end() ? found : grid_copies_.emplace(&shared, copy_of(shared)).first)->second;
}

void Stage::announce(double milliseconds) const {
    if (before_work) {
        before_work(milliseconds);
    }
}

void Stage::announce_asset(const Scope& scope, const std::string& key, double milliseconds) {
    // A size that changes in each step makes a new key each time.
    constexpr std::size_t most_known = 4096;
    if (known_assets_.contains(key)) {
        return;
    }
    if (&scope.source() == &scope_.source()) {
        announce(milliseconds);
    }
    if (known_assets_.size() > most_known) {
        known_assets_.clear();
    }
    known_assets_.insert(key);
}

void Stage::create(Id id) {
    Entity made = scope_.entities()[id] = scene_.add();
    if (const Id above = scope_.source().document.parent(id); above != no_id) {
        made.set_parent(entity(above));
    }
    owners_[made] = id;
    unbuilt_[id] = false;
}

void Stage::refresh(Id id, const Json& old) {
    const Document& document = scope_.source().document;
    const Json* record = document.find(id);
    has_stale_links_ = has_stale_links_ || record == nullptr || old.is_null();
    if (record == nullptr) {
        owners_.erase(entity(id));
        entity(id).destroy();
        scope_.entities().erase(id);
        contents_.erase(id);
        unbuilt_.erase(id);
        linkers_.erase(id);
        problems_.turn_to(id);
    } else if (old.is_null()) {
        create(id);
    } else {
        Entity changed = entity(id);
        if (part(*record, "parent") != part(old, "parent")) {
            changed.set_parent(entity(document.parent(id)));
        }
        if (has_only_moved(*record, old) && !problems_.by_entity().contains(id)) {
            problems_.turn_to(id);
            problems_.attempt(describe_entity(id, *record),
                              [&] { place(changed, {{record, scope_}}, changed.transform()); });
        } else {
            unbuilt_.try_emplace(id, true);
        }
    }
}

void Stage::refresh_header(const Json& old) {
    const Document& document = scope_.source().document;
    const auto has_changed = [&](std::string_view key) { return part(document.header(), key) != part(old, key); };
    read_header();
    if (has_changed("materials")) {
        materials_.refresh(scope_);
    }
    const Json& grids = part(document.header(), "grids");
    const auto is_kept = [&](const auto& pair) { return part(grids, pair.key()) == pair.value(); };
    // A new grid matters only to those that have missed it, which spares a look at every record.
    if (has_changed("grids") &&
        !(problems_.by_entity().empty() && std::ranges::all_of(part(old, "grids").items(), is_kept))) {
        for (const auto& [id, record] : document.records()) {
            if (record.contains("terrain") || record.contains("grass") || record.contains("scatter")) {
                unbuilt_.try_emplace(id, true);
            }
        }
    }
}

void Stage::settle() {
    if (std::exchange(has_stale_links_, false)) {
        std::ranges::for_each(linkers_, [this](Id linker) { unbuilt_.try_emplace(linker, true); });
    }
    Builder builder(*this);
    for (const auto& [id, was_built] : std::exchange(unbuilt_, {})) {
        build(builder, id, was_built);
    }
    builder.finish();
    if (use_ == StageUse::editing) {
        roles_ = {};
    }
}

void Stage::build(Builder& builder, Id id, bool was_built) {
    const Json& record = *scope_.source().document.find(id);
    if (auto old = contents_.extract(id)) {
        std::erase_if(old.mapped(), [](const Entity& child) { return !child; }); // an effect removes itself
        std::ranges::for_each(old.mapped(), &Entity::destroy);
    }
    std::vector<Entity> content;
    problems_.turn_to(id);
    problems_.attempt(describe_entity(id, record),
                      [&] { builder.build(entity(id), {{&record, scope_}}, was_built, content); });
    if (!content.empty()) {
        contents_[id] = std::move(content);
    }
    if (has_late_kind(record)) {
        linkers_.insert(id);
    }
}

void Stage::read_header() {
    Settings settings;
    const Json& json = part(scope_.source().document.header(), "settings");
    problems_.turn_to(no_id);
    if (!json.is_null()) {
        // One at a time, so that a fault costs only its own setting.
        const Form form(settings);
        for (const auto& [key, value] : json.items()) {
            problems_.attempt("settings", [&] { form.read({{key, value}}, scope_); });
        }
    }
    check_table_keys<GridEntry>(scope_, "grids", "grid");
    check_table_keys<MaterialEntry>(scope_, "materials", "material");
    const bool is_edited = use_ == StageUse::editing;
    settings.day.rate = is_edited ? 0 : settings.day.rate;
    if (adjust_) {
        adjust_(settings);
    }
    // A body that fell would take its new place into its record with the next edit.
    settings.physics.paused |= is_edited;
    scene_.settings() = settings;
}

Entity Stage::spawn(const Json& record, const Scope& scope, const Entity& parent) {
    Entity made = scene_.add();
    try {
        made.set_parent(parent);
        Builder builder(*this);
        std::vector<Entity> content;
        builder.build(made, {{&record, scope}}, false, content);
        builder.finish();
    } catch (const Error&) {
        made.destroy(); // A game skips the roles of entities that are gone.
        throw;
    }
    return made;
}

void Stage::patch(const Entity& entity, const Json& record, const Scope& scope) {
    Builder builder(*this);
    builder.patch(entity, {{&record, scope}});
    builder.finish();
}

} // namespace gloam::level
