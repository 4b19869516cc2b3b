#include "level/document.h"

#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::level {
namespace {

constexpr std::string_view format_name = "gloam level";
constexpr int format_version = 1;

Id parent_in(const Json& record) {
    const Json* parent = member(record, "parent");
    return parent == nullptr || parent->is_null() ? no_id : io::at_place("parent", [=] { return read_id(*parent); });
}

void check_header(const Json& header) {
    if (const Json* format = member(header, "format"); format == nullptr || *format != format_name) {
        throw Error(fmt::format(R"(this is no level: it lacks "format": "{}")", format_name));
    }
    const Json version = header.value("version", Json());
    if (io::at_place("version", [&] { return read_id(version); }) > format_version) {
        throw Error(
            fmt::format("version: is {}, and this Gloam reads up to version {}", version.dump(), format_version));
    }
    for (const char* key : {"game", "settings", "materials", "grids"}) {
        if (const Json* table = member(header, key)) {
            io::at_place(key, [=] { expect(table->is_object(), *table, "an object"); });
        }
    }
}

} // namespace

Id read_id(const Json& value) {
    const double number = value.is_number() ? value.get<double>() : 0;
    expect(number >= 1 && number <= 0x1p53 && number == std::floor(number), value, "a whole number of at least 1");
    return static_cast<Id>(number);
}

std::string describe_entity(Id id, const Json& record) {
    const Json* name = member(record, "name");
    return name != nullptr && name->is_string()
               ? fmt::format("entity {} {}", id, io::excerpt(name->get_ref<const std::string&>()))
               : fmt::format("entity {}", id);
}

Document::Document() : header_{{"format", format_name}, {"version", format_version}} {}

Document::Document(std::string_view text) : header_(parse_json(text)) {
    check_header(header_);
    if (const auto entities = header_.find("entities"); entities != header_.end()) {
        io::at_place("entities", [&] { expect(entities->is_array(), *entities, "a list"); });
        read_entities(std::move(*entities));
        header_.erase(entities);
    }
}

void Document::read_entities(Json entities) {
    std::vector<Json> unnumbered;
    for (std::size_t index = 0; index < entities.size(); ++index) {
        io::at_place(fmt::format("entities[{}]", index), [&, &record = entities[index]] {
            expect(record.is_object(), record, "an object");
            const Json* number = member(record, "id");
            if (number == nullptr) {
                unnumbered.push_back(std::move(record));
                return;
            }
            const Id id = io::at_place("id", [=] { return read_id(*number); });
            record.erase("id");
            if (!records_.try_emplace(id, std::move(record)).second) {
                throw Error(fmt::format("id: an earlier entity has {} too", id));
            }
            highest_id_ = std::max(highest_id_, id);
        });
    }
    const Id highest_given = highest_id_;
    for (Json& record : unnumbered) {
        records_.emplace(++highest_id_, std::move(record));
    }
    const auto fail = [](Id id, const Json& record, std::string_view cause) {
        throw Error(io::located(describe_entity(id, record), cause));
    };
    for (const auto& [id, record] : records_) {
        Id above = no_id;
        try {
            above = parent_in(record);
        } catch (const Error& error) {
            fail(id, record, error.what());
        }
        if (above != no_id && (above > highest_given || !records_.contains(above))) {
            fail(id, record, fmt::format("parent: there is no entity {}", above));
        }
        children_[above].insert(id);
    }
    if (const std::vector<Id> rooted = branch(no_id); rooted.size() < records_.size()) {
        const std::set<Id> known(rooted.begin(), rooted.end());
        const auto lost = std::ranges::find_if(records_, [&](const auto& pair) { return !known.contains(pair.first); });
        fail(lost->first, lost->second, "parent: its ancestors form a cycle");
    }
}

std::string Document::text(const Json& header) const {
    std::string text;
    print_json(text, header);
    text.resize(text.size() - 2);
    text += ",\n  \"entities\": [";
    for (const auto& [id, record] : records_) {
        Json numbered = record;
        numbered["id"] = id;
        text += id == records_.begin()->first ? "\n    " : ",\n    ";
        print_json(text, numbered, 2);
    }
    text += records_.empty() ? "]\n}\n" : "\n  ]\n}\n";
    return text;
}

Json Document::exchange_header(Json header) {
    check_header(header);
    header.erase("entities");
    return std::exchange(header_, std::move(header));
}

const Json* Document::find(Id id) const {
    const auto found = records_.find(id);
    return found == records_.end() ? nullptr : &found->second;
}

Id Document::parent(Id id) const {
    return parent_in(records_.at(id));
}

const std::set<Id>& Document::children(Id id) const {
    static const std::set<Id> none;
    const auto found = children_.find(id);
    return found == children_.end() ? none : found->second;
}

std::vector<Id> Document::branch(Id id) const {
    std::vector<Id> ids{id};
    for (std::size_t done = 0; done < ids.size(); ++done) {
        const std::set<Id>& below = children(ids[done]);
        ids.insert(ids.end(), below.begin(), below.end());
    }
    std::erase(ids, no_id);
    return ids;
}

Json Document::exchange(Id id, Json record) {
    expect(record.is_object() || record.is_null(), record, "an object");
    if (record.is_null() && !children(id).empty()) {
        throw Error(fmt::format("entity {} still has children", id));
    }
    const Id above = parent_in(record);
    for (Id ancestor = above; ancestor != no_id; ancestor = parent(ancestor)) {
        if (ancestor == id || !records_.contains(ancestor)) {
            throw Error(ancestor == id ? "parent: an entity cannot lie below itself"
                                       : fmt::format("parent: there is no entity {}", ancestor));
        }
    }

    Json old;
    if (auto node = records_.extract(id)) {
        old = std::move(node.mapped());
        children_[parent_in(old)].erase(id);
    }
    if (!record.is_null()) {
        record.erase("id");
        records_.emplace(id, std::move(record));
        children_[above].insert(id);
        highest_id_ = std::max(highest_id_, id);
    }
    return old;
}

} // namespace gloam::level
