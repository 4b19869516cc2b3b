#pragma once

#include "level/autosaver.h"
#include "level/history.h"
#include "level/stage.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace gloam::level {

/// A level that is being edited. Its document is the truth, and its stage shows each edit at once.
///
/// Edits gather into one step, which `commit` ends. One that throws `Error` has changed nothing.
class OpenLevel {
public:
    /// Opens the file, or an empty level if there is none. With `recovered`, that text stands in for the file's, and
    /// counts as unsaved. Throws `Error` for a file that is no level; faults within one go to the stage's problems.
    OpenLevel(const Engine& engine, const std::filesystem::path& path, const std::optional<std::string>& recovered = {},
              Adjust adjust = {});
    OpenLevel(const OpenLevel&) = delete;
    OpenLevel& operator=(const OpenLevel&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return source_->path; }
    [[nodiscard]] const Document& document() const { return source_->document; }
    [[nodiscard]] Stage& stage() { return *stage_; }
    [[nodiscard]] const std::shared_ptr<Assets>& assets() const { return assets_; }
    /// A stage to play in, which leaves this level as it is. Throws `Error` for a fault in the level.
    [[nodiscard]] std::unique_ptr<Stage> rehearse() const;
    /// Rises with each edit, undo and redo.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// The records that have been added, changed or removed since the last call; `no_id` stands for the header.
    [[nodiscard]] std::vector<Id> take_changes() { return std::exchange(unseen_, {}); }

    Id add(Json record);
    void put(Id id, Json record);
    /// Sets one value in a record, making the objects on the way. Unset erases it.
    void set(Id id, const Json::json_pointer& place, const std::optional<Json>& value);
    /// Likewise for `settings`, `materials` and `grids`.
    void set_in_header(const Json::json_pointer& place, const std::optional<Json>& value);
    /// With their descendants.
    void remove(std::span<const Id> ids);
    /// Call it before a brush changes these samples.
    void keep(const Grid& grid, const GridRect& rect);

    /// Those entities and their descendants, with the materials that they name, as a level in this one's folder: for
    /// the clipboard, or to be saved as a prefab.
    [[nodiscard]] Document copy(std::span<const Id> ids) const;
    /// Returns the new IDs of its roots.
    std::vector<Id> paste(const Document& copied, Id parent = no_id);
    /// The text of such a copy, with its grids as brushes have left them, so that any level of the folder can take it.
    [[nodiscard]] std::string clip(Document copied);
    /// Pastes such a text. A grid gets a new name if this level has another of its name, or uses that one.
    std::vector<Id> paste_clipping(Document copied, Id parent = no_id);
    /// Copies and pastes them. The copies have grids of their own.
    std::vector<Id> duplicate(std::span<const Id> ids, Id parent);

    void commit(std::string label);
    void cancel();
    /// These commit an open step first.
    bool undo();
    bool redo();
    [[nodiscard]] const History& history() const { return history_; }

    [[nodiscard]] bool is_modified() const;
    /// These throw, with the old file whole and the edits kept, if the disk refuses.
    void save();
    /// To another file beside it. This stays the level of its own file.
    void save_copy(const std::filesystem::path& file);
    void autosave();
    /// The same on another thread, whose outcome the autosaver has.
    void start_autosave() { autosaver_.start(*source_); }
    [[nodiscard]] Autosaver& autosaver() { return autosaver_; }
    /// Something else has changed or removed the file since it was read, saved or disowned.
    [[nodiscard]] bool has_file_changed() const { return read_file_hash() != file_hash_; }
    /// Takes note of the file as it is now, beside which this level is not saved.
    void disown_file();
    /// Makes the stage anew, from its files as they are now.
    void reload_assets();

private:
    void exchange(Id id, Json record);
    void swap_record(Id id, Json& record);
    void swap_header(Json& header);
    void keep_tile(const Grid& grid, const GridRect& tile);
    [[nodiscard]] std::optional<std::size_t> read_file_hash() const;

    std::shared_ptr<Source> source_;
    std::shared_ptr<Assets> assets_;
    Adjust adjust_; ///< For the stage that is edited.
    std::unique_ptr<Stage> stage_;
    History history_;
    /// What the open step has changed in place. A drag needs only its first state.
    std::set<Id> changed_;
    /// The squares of grids that it has kept, by their corners. A stroke needs only the first state of each.
    std::set<std::tuple<const void*, int, int>> kept_tiles_;
    std::vector<Id> unseen_;
    std::uint64_t revision_ = 0;
    std::optional<std::uint64_t> saved_position_;
    std::optional<std::string> first_text_; ///< As its author typed it.
    std::optional<std::size_t> file_hash_;  ///< Unset if there was no file.
    Autosaver autosaver_;
};

} // namespace gloam::level
