#pragma once

#include "editor/sheet.h"

namespace gloam::editor {

/// Where a form's values come from.
struct Origin {
    Place place{};
    bool is_in_header = false;
    const Json* own = nullptr;
    const Json* inherited = nullptr; ///< From a prefab or a model.
    std::optional<std::pair<Place, Json>> inherited_list{};

    [[nodiscard]] Origin below(const std::string& key) const;
    /// With the value that the files give, if any.
    [[nodiscard]] Row row(const std::string& key, Row::Type type) const;
};

/// Keys with a dot are gathered into groups. It leaves the form's object changed.
std::vector<Row> rows_of(const level::Form& form, const Origin& origin);

} // namespace gloam::editor
