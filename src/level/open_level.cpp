#include "level/open_level.h"

#include "core/files.h"
#include "io/input.h"
#include "level/clipboard.h"
#include "level/storage.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <ranges>
#include <utility>

namespace gloam::level {
namespace {

namespace fs = std::filesystem;

constexpr int tile_side = 32;

std::optional<std::string> text_if_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) ? std::optional(std::string(io::as_text(io::read_input(path)))) : std::nullopt;
}

std::optional<std::size_t> hash_of(const std::optional<std::string>& text) {
    return text ? std::optional(std::hash<std::string>()(*text)) : std::nullopt;
}

Json with_value(Json json, const Json::json_pointer& place, const std::optional<Json>& value) {
    try {
        for (Json::json_pointer above = place.parent_pointer(); !above.empty(); above = above.parent_pointer()) {
            if (json.contains(above) && json[above].is_string()) {
                json[above] = {{"file", json[above]}};
            }
        }
        if (value) {
            // A pointer would make a list where a key happens to be a number.
            std::vector<Json::json_pointer> missing;
            for (auto above = place.parent_pointer(); !json.contains(above) || json[above].is_null();
                 above = above.parent_pointer()) {
                missing.push_back(above);
            }
            for (const Json::json_pointer& above : missing | std::views::reverse) {
                json[above] = Json::object();
            }
            json[place] = *value;
        } else if (json.contains(place)) {
            json.patch_inplace({{{"op", "remove"}, {"path", place.to_string()}}});
        }
    } catch (const Json::exception&) {
        throw Error(fmt::format("{} cannot be set: what lies above it is of another type", place.to_string()));
    }
    return json;
}

std::vector<float> values_in(const Grid& grid, const GridRect& rect) {
    const auto* field = std::get_if<HeightField>(&grid);
    return field != nullptr ? field->heights(rect) : std::get<PaintMap>(grid).values(rect);
}

} // namespace

OpenLevel::OpenLevel(const Engine& engine, const fs::path& path, const std::optional<std::string>& recovered,
                     Adjust adjust)
    : source_(std::make_shared<Source>(fs::weakly_canonical(fs::absolute(path)))),
      assets_(std::make_shared<Assets>(engine, project_folder(source_->path))), adjust_(std::move(adjust)),
      first_text_(recovered ? std::nullopt : text_if_there(path)),
      file_hash_(recovered ? read_file_hash() : hash_of(first_text_)), autosaver_(recovered ? recovered : first_text_) {
    if (!recovered) {
        saved_position_ = 0;
    }
    if (const std::optional<std::string>& text = recovered ? recovered : first_text_) {
        source_->document = io::at_place(display(path), [&] { return Document(*text); });
    }
    stage_ = std::make_unique<Stage>(assets_, source_, StageUse::editing, adjust_);
}

std::unique_ptr<Stage> OpenLevel::rehearse() const {
    return std::make_unique<Stage>(assets_, source_, StageUse::playing);
}

Id OpenLevel::add(Json record) {
    const Id id = document().unused_id();
    put(id, std::move(record));
    return id;
}

void OpenLevel::put(Id id, Json record) {
    expect(record.is_object(), record, "an object");
    exchange(id, std::move(record));
    stage_->settle();
}

void OpenLevel::set(Id id, const Json::json_pointer& place, const std::optional<Json>& value) {
    put(id, with_value(document().records().at(id), place, value));
}

void OpenLevel::set_in_header(const Json::json_pointer& place, const std::optional<Json>& value) {
    Json header = with_value(document().header(), place, value);
    if (header != document().header()) {
        swap_header(header);
        if (changed_.insert(no_id).second) {
            history_.note([this, header = std::move(header)]() mutable { swap_header(header); });
        }
        stage_->settle();
    }
}

void OpenLevel::remove(std::span<const Id> ids) {
    for (const Id root : ids) {
        if (document().find(root) != nullptr) {
            const std::vector<Id> branch = document().branch(root);
            std::ranges::for_each(branch | std::views::reverse, [this](Id id) { exchange(id, nullptr); });
        }
    }
    stage_->settle();
}

void OpenLevel::keep(const Grid& grid, const GridRect& rect) {
    if (rect.empty()) {
        return;
    }
    ++revision_;
    autosaver_.note(grid);
    const glm::ivec2 size = std::visit([](const auto& samples) { return samples.data().size; }, grid);
    const glm::ivec2 first = rect.first / tile_side * tile_side;
    for (int y = first.y; y < rect.first.y + rect.size.y; y += tile_side) {
        for (int x = first.x; x < rect.first.x + rect.size.x; x += tile_side) {
            if (kept_tiles_.emplace(Autosaver::identity_of(grid), x, y).second) {
                keep_tile(grid, {{x, y}, glm::min(size - glm::ivec2(x, y), tile_side)});
            }
        }
    }
}

void OpenLevel::keep_tile(const Grid& grid, const GridRect& tile) {
    history_.note([this, edited = grid, tile, kept = values_in(grid, tile)]() mutable {
        const std::vector<float> values = std::exchange(kept, values_in(edited, tile));
        if (auto* field = std::get_if<HeightField>(&edited)) {
            field->set_heights(tile, values);
        } else {
            std::get<PaintMap>(edited).set_values(tile, values);
        }
        autosaver_.note(edited);
        ++revision_;
    });
}

Document OpenLevel::copy(std::span<const Id> ids) const {
    return copy_entities(document(), ids);
}

std::vector<Id> OpenLevel::paste(const Document& copied, Id parent) {
    if (parent != no_id && document().find(parent) == nullptr) {
        throw Error(fmt::format("there is no entity {}", parent));
    }
    for (const char* table : {"materials", "grids"}) {
        const Json entries = copied.header().value(table, Json::object());
        for (const auto& [name, entry] : entries.items()) {
            if (const auto place = Json::json_pointer() / table / name; !document().header().contains(place)) {
                set_in_header(place, entry);
            }
        }
    }
    std::vector<Id> roots;
    for (auto& [id, record] : renumbered(copied, document().unused_id(), parent)) {
        exchange(id, std::move(record));
        if (document().parent(id) == parent) {
            roots.push_back(id);
        }
    }
    stage_->settle();
    return roots;
}

std::string OpenLevel::clip(Document copied) {
    autosaver_.wait(); // It removes the grids that no file names.
    return store_clipping({path(), std::move(copied), source_->grids});
}

std::vector<Id> OpenLevel::paste_clipping(Document copied, Id parent) {
    const Json own = document().header().value("grids", Json::object());
    const Json theirs = copied.header().value("grids", Json::object());
    for (const auto& [name, entry] : theirs.items()) {
        autosaver_.wait();
        if (own.contains(name) && (uses_grid(document(), name) || stored_grid(*source_, name, own[name]) != entry)) {
            std::string next = name;
            for (int number = 2; own.contains(next) || copied.header().at("grids").contains(next); ++number) {
                next = fmt::format("{} {}", name, number);
            }
            rename_grid(copied, name, next);
        }
    }
    return paste(copied, parent);
}

std::vector<Id> OpenLevel::duplicate(std::span<const Id> ids, Id parent) {
    Document copied = copy(ids);
    if (copied.header().contains("grids")) {
        autosaver_.wait();
        copied = Document(store_grids({path(), std::move(copied), source_->grids}));
    }
    return paste_clipping(std::move(copied), parent);
}

void OpenLevel::commit(std::string label) {
    history_.commit(std::move(label));
    changed_.clear();
    kept_tiles_.clear();
}

void OpenLevel::cancel() {
    history_.cancel();
    changed_.clear();
    kept_tiles_.clear();
    stage_->settle();
}

bool OpenLevel::undo() {
    commit("Edit");
    const bool is_done = history_.undo();
    stage_->settle();
    return is_done;
}

bool OpenLevel::redo() {
    commit("Edit");
    const bool is_done = history_.redo();
    stage_->settle();
    return is_done;
}

bool OpenLevel::is_modified() const {
    return history_.is_open() || history_.position() != saved_position_;
}

void OpenLevel::save() {
    commit("Edit");
    autosaver_.wait();
    const std::string stored = store_grids(*source_);
    const std::string& text = history_.position() == 0 && first_text_ ? *first_text_ : stored;
    save_level(path(), text);
    saved_position_ = history_.position();
    file_hash_ = std::hash<std::string>()(text);
}

void OpenLevel::save_copy(const fs::path& file) {
    autosaver_.wait();
    save_level(file, store_grids({file, document(), source_->grids}));
}

void OpenLevel::autosave() {
    start_autosave();
    autosaver_.finish();
}

void OpenLevel::disown_file() {
    file_hash_ = read_file_hash();
    saved_position_.reset();
    ++revision_;
}

std::optional<std::size_t> OpenLevel::read_file_hash() const {
    try {
        return hash_of(text_if_there(path()));
    } catch (const Error&) {
        return std::nullopt;
    }
}

void OpenLevel::reload_assets() {
    assets_->forget_files();
    stage_ = std::make_unique<Stage>(assets_, source_, StageUse::editing, adjust_);
    ++revision_;
}

void OpenLevel::exchange(Id id, Json record) {
    const Json* old = document().find(id);
    if (old != nullptr && *old == record) {
        return;
    }
    const bool is_in_place =
        old != nullptr && record.is_object() && old->value("parent", Json()) == record.value("parent", Json());
    swap_record(id, record);
    if (!is_in_place) {
        changed_.clear(); // their order matters now
    }
    if (!is_in_place || changed_.insert(id).second) {
        history_.note([this, id, record = std::move(record)]() mutable { swap_record(id, record); });
    }
}

void OpenLevel::swap_record(Id id, Json& record) {
    record = source_->document.exchange(id, std::move(record));
    unseen_.push_back(id);
    autosaver_.note(id);
    stage_->refresh(id, record);
    ++revision_;
}

void OpenLevel::swap_header(Json& header) {
    header = source_->document.exchange_header(std::move(header));
    unseen_.push_back(no_id);
    stage_->refresh_header(header);
    ++revision_;
}

} // namespace gloam::level
