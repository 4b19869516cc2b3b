#pragma once

// What the inspector shows, taken from the level's forms once for each edit.

#include "editor/workbench.h"
#include "level/form.h"

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace gloam::editor {

struct Row {
    enum class Type { toggle, number, vector, choice, text, link, group, list, table };

    std::string key{};
    Type type = Type::group;
    Place place{};
    bool is_in_header = false;
    Json value{};        ///< As it is in effect. A list's or table's is as a level would hold it.
    bool is_set = false; ///< The level's own file says so.
    std::vector<Row> rows{};

    std::string problem{};
    std::string doc{};
    std::string unit{};
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool is_color = false;
    bool is_whole = false;
    bool may_be_auto = false;
    std::vector<std::string> choices{};
    level::LinkKind link = level::LinkKind::entity;
    bool is_wrapped = false; ///< Its link is held as `{"entity": ID}`.
    Json blank{};            ///< A new element of a list or table.
    /// The list that it lies in, while that is only inherited: the level must then be given all of it.
    std::optional<std::pair<Place, Json>> inherited_list{};
};

/// Groups, which the inspector shows as sections.
using Sheet = std::vector<Row>;

/// The active entity's or node's placement, components and materials.
Sheet entity_sheet(Workbench& bench);
Sheet settings_sheet(Workbench& bench);
/// Of an entry of the header's `materials` or `grids`.
Sheet entry_sheet(Workbench& bench, const std::string& table, const std::string& name);

/// Within an open step. Unset goes back to the default. All selected entities with the row's component change.
void set_row(Workbench& bench, const Row& row, const std::optional<Json>& value);
void add_component(Workbench& bench, const std::string& key);
/// One that a prefab or a model gives is switched off instead.
void remove_component(Workbench& bench, const Row& section);

/// Those that a script declares. Throws `Error` for a fault in it.
std::vector<Row> script_rows(Workbench& bench, const std::filesystem::path& file);

} // namespace gloam::editor
