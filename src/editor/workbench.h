#pragma once

#include "editor/catalog.h"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gloam::editor {

using Place = Json::json_pointer;

/// Entities, or one node of one entity's model. Copies share the list, which may be long.
class Selection {
public:
    Selection() = default;
    /// The last of them is the active one.
    explicit Selection(std::vector<Id> ids);
    explicit Selection(Id id, std::string node = {});

    /// In order.
    [[nodiscard]] std::span<const Id> ids() const { return ids_ ? *ids_ : std::span<const Id>(); }
    [[nodiscard]] bool empty() const { return ids().empty(); }
    [[nodiscard]] bool contains(Id id) const;
    /// The one that the inspector shows.
    [[nodiscard]] Id active() const { return active_; }
    /// Its key in the model's `nodes`; empty for whole entities.
    [[nodiscard]] const std::string& node() const { return node_; }

    [[nodiscard]] Selection with(std::span<const Id> more) const;
    [[nodiscard]] Selection without(std::span<const Id> fewer) const;
    /// At most so many, evenly spread.
    [[nodiscard]] std::vector<Id> sample(std::size_t most) const;

    /// True only for copies of one another.
    bool operator==(const Selection&) const = default;

private:
    std::shared_ptr<const std::vector<Id>> ids_;
    Id active_ = no_id;
    std::string node_;
};

/// A level on the bench: its catalog, what is selected, and the steps of its history.
class Workbench {
public:
    Workbench(const Engine& engine, const std::filesystem::path& path, const std::optional<std::string>& recovered = {},
              level::Adjust adjust = {});

    [[nodiscard]] level::OpenLevel& level() { return level_; }
    [[nodiscard]] const level::Document& document() const { return level_.document(); }
    [[nodiscard]] level::Stage& stage() { return level_.stage(); }
    /// It has taken in all edits, though those below a large group that has just moved may lag.
    [[nodiscard]] const Catalog& catalog();

    [[nodiscard]] const Selection& selection() const { return selection_; }
    void select(Selection selection) { selection_ = std::move(selection); }
    /// The selected ones that lie below no other selected one.
    [[nodiscard]] std::vector<Id> roots() const;
    /// The entity of a record, or one node of its model. No entity if there is none.
    [[nodiscard]] Entity entity(Id id, const std::string& node = {});
    /// Of the record's own model.
    [[nodiscard]] std::vector<std::pair<std::string, Entity>> nodes(Id id);

    /// Adds to the open step, which takes that name. If `work` throws, the whole step is taken back.
    void edit(std::string label, const std::function<void()>& work);
    /// The same, as a step of its own.
    void step(std::string label, const std::function<void()>& work);
    void finish();
    void cancel();
    /// These bring back the selection of the time.
    void undo();
    void redo();
    /// Reads all files again.
    void reload_assets();

private:
    level::OpenLevel level_;
    Catalog catalog_;
    Selection selection_;
    std::string label_; ///< Empty while no step is open.
    Selection before_;
    /// Before and after each step, by its position in the history.
    std::map<std::uint64_t, std::pair<Selection, Selection>> selections_;
};

/// Where a record keeps its changes to a node of its model; for no node, the record itself.
Place place_of_node(const std::string& node);
/// Null if there is nothing there. Text stands for an object with that `file`.
const Json* find_at(const Json& json, const Place& place);

} // namespace gloam::editor
