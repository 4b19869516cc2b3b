#include "editor/rows.h"

#include <algorithm>

namespace gloam::editor {
namespace {

using Type = Row::Type;

std::optional<Row> row_of(const level::Slot& slot, const Origin& origin);

Json blank_of(const level::Slot& slot) {
    return std::holds_alternative<level::Group>(slot.target) ? Json::object() : slot.write();
}

void describe_field(const Field::Value& field, Row& row) {
    row.is_whole = std::holds_alternative<int*>(field) || std::holds_alternative<std::optional<int>*>(field);
    row.may_be_auto =
        std::holds_alternative<std::optional<int>*>(field) || std::holds_alternative<std::optional<float>*>(field);
    row.type = Type::number;
    if (const auto* choice = std::get_if<FieldChoice>(&field)) {
        row.type = Type::choice;
        row.choices.assign(choice->names.begin(), choice->names.end());
    } else if (std::holds_alternative<bool*>(field)) {
        row.type = Type::toggle;
    } else if (std::holds_alternative<glm::vec3*>(field)) {
        row.type = Type::vector;
    }
}

void describe_list(const level::List& list, Origin origin, Row& row) {
    row.type = Type::list;
    if (!row.is_set && !origin.inherited_list) {
        origin.inherited_list = {origin.place, row.value};
    }
    origin.inherited = row.is_set ? nullptr : origin.inherited;
    for (std::size_t index = 0; index < list.size(); ++index) {
        const level::Slot element = list.at(index);
        row.rows.push_back(row_of(element, origin.below(element.key)).value_or(Row{}));
    }
    list.reset(1);
    row.blank = blank_of(list.at(0));
}

/// Unset for a loose value.
std::optional<Row> row_of(const level::Slot& slot, const Origin& origin) {
    Row row = origin.row(slot.key, Type::text);
    row.doc = slot.info.doc;
    row.unit = slot.info.unit;
    row.min = slot.info.min;
    row.max = slot.info.max;
    row.is_color = slot.info.is_color;
    const auto* field = std::get_if<Field::Value>(&slot.target);
    if (const auto* link = std::get_if<level::Link>(&slot.target)) {
        row.type = Type::link;
        row.link = link->kind;
    } else if (const auto* group = std::get_if<level::Group>(&slot.target)) {
        row.type = Type::group;
        row.rows = rows_of(group->form(), origin);
    } else if (const auto* list = std::get_if<level::List>(&slot.target)) {
        row.value = row.value.is_array() ? row.value : slot.write();
        describe_list(*list, origin, row);
    } else if (const auto* table = std::get_if<level::Table>(&slot.target)) {
        row.type = Type::table;
        for (const std::string& key : table->keys()) {
            row.rows.push_back(row_of(table->at(key), origin.below(key)).value_or(Row{}));
        }
        row.blank = blank_of(table->at(""));
    } else if (std::holds_alternative<level::Loose>(slot.target)) {
        return std::nullopt;
    } else if (field != nullptr && std::holds_alternative<std::filesystem::path*>(*field)) {
        row.value = row.value.is_string() ? row.value : Json("");
    } else {
        row.value = slot.write();
        row.type = row.value.is_array() ? Type::vector : Type::text;
        if (field != nullptr) {
            describe_field(*field, row);
        }
    }
    return row;
}

void file_under_groups(Row row, std::vector<Row>& rows) {
    const std::size_t dot = row.key.find('.');
    if (dot == std::string::npos) {
        rows.push_back(std::move(row));
        return;
    }
    const std::string name = row.key.substr(0, dot);
    auto group = std::ranges::find_if(rows, [&](const Row& other) { return other.key == name && other.place.empty(); });
    if (group == rows.end()) {
        group = rows.insert(group, {.key = name, .is_in_header = row.is_in_header});
    }
    group->is_set = group->is_set || row.is_set;
    row.key.erase(0, dot + 1);
    file_under_groups(std::move(row), group->rows);
}

} // namespace

Origin Origin::below(const std::string& key) const {
    const auto within = [&](const Json* json) { return json != nullptr ? find_at(*json, Place() / key) : nullptr; };
    return {place / key, is_in_header, within(own), within(inherited), inherited_list};
}

Row Origin::row(const std::string& key, Row::Type type) const {
    const Json* given = own != nullptr ? own : inherited;
    return {.key = key,
            .type = type,
            .place = place,
            .is_in_header = is_in_header,
            .value = given != nullptr ? *given : Json(),
            .is_set = own != nullptr,
            .inherited_list = inherited_list};
}

std::vector<Row> rows_of(const level::Form& form, const Origin& origin) {
    std::vector<Row> rows;
    for (const level::Slot& slot : form.slots()) {
        std::optional row = row_of(slot, origin.below(slot.key));
        if (row && (row->type != Type::group || !row->rows.empty())) {
            file_under_groups(std::move(*row), rows);
        }
    }
    return rows;
}

} // namespace gloam::editor
