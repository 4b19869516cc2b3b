#include "level/clipboard.h"

#include "level/kinds.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

namespace gloam::level {
namespace {

void collect_texts(const Json& value, std::set<std::string>& texts) {
    if (value.is_string()) {
        texts.insert(value.get<std::string>());
    } else if (value.is_structured()) {
        for (const Json& element : value) {
            collect_texts(element, texts);
        }
    }
}

/// Any text counts as a name: an entry too many does no harm.
Json named_entries(const Json& table, std::set<std::string> texts) {
    Json named = Json::object();
    for (std::size_t known = 0; known != texts.size();) {
        known = texts.size();
        for (const auto& [name, entry] : table.items()) {
            if (texts.contains(name)) {
                collect_texts(named[name] = entry, texts);
            }
        }
    }
    return named;
}

bool has_ancestor_in(const Document& document, Id id, const std::set<Id>& ids) {
    while (id != no_id && !ids.contains(document.parent(id))) {
        id = document.parent(id);
    }
    return id != no_id;
}

void relink_grid(Json& record, const std::string& name, const std::string& next) {
    for (const auto& [key, component] : record.items()) {
        const Kind* kind = find_kind(key);
        if (kind == nullptr) {
            continue;
        }
        kind->inspect({}, [&](const Form& form) {
            for (const Slot& slot : form.slots()) {
                const auto* link = std::get_if<Link>(&slot.target);
                if (const auto value = component.find(slot.key);
                    link != nullptr && link->kind == LinkKind::grid && value != component.end() && *value == name) {
                    *value = next;
                }
            }
        });
    }
}

} // namespace

bool uses_grid(const Document& document, const std::string& name) {
    const Json link = name;
    for (const auto& pair : document.records()) {
        for (const char* key : {"terrain", "grass", "scatter"}) {
            if (const Json* component = member(pair.second, key);
                component != nullptr && std::count(component->begin(), component->end(), link) > 0) {
                return true;
            }
        }
    }
    return false;
}

void rename_grid(Document& copied, const std::string& name, const std::string& next) {
    for (const Id id : copied.branch(no_id)) {
        Json record = *copied.find(id);
        relink_grid(record, name, next);
        copied.exchange(id, std::move(record));
    }
    Json header = copied.header();
    header["grids"][next] = header["grids"][name];
    header["grids"].erase(name);
    copied.exchange_header(std::move(header));
}

Document copy_entities(const Document& document, std::span<const Id> ids) {
    const std::set<Id> chosen(ids.begin(), ids.end());
    Document copied;
    std::set<std::string> texts;
    for (const Id root : chosen) {
        if (document.find(root) == nullptr || has_ancestor_in(document, root, chosen)) {
            continue;
        }
        for (const Id id : document.branch(root)) {
            Json record = *document.find(id);
            if (id == root) {
                record.erase("parent");
            }
            collect_texts(record, texts);
            copied.exchange(id, std::move(record));
        }
    }
    Json header = copied.header();
    for (const char* key : {"materials", "grids"}) {
        if (Json named = named_entries(document.header().value(key, Json::object()), texts); !named.empty()) {
            header[key] = std::move(named);
        }
    }
    copied.exchange_header(std::move(header));
    return copied;
}

std::vector<std::pair<Id, Json>> renumbered(const Document& copied, Id first, Id parent) {
    std::map<Json, Id> numbers;
    for (const auto& pair : copied.records()) {
        numbers[pair.first] = first++;
    }
    const auto follow = [&numbers](Json& link) {
        if (const auto number = numbers.find(link); number != numbers.end()) {
            link = number->second;
        }
    };
    const Json::json_pointer joint("/joint/other");
    const Json::json_pointer properties("/script/properties");

    std::vector<std::pair<Id, Json>> records;
    for (const Id id : copied.branch(no_id)) {
        Json& record = records.emplace_back(numbers.at(id), *copied.find(id)).second;
        if (copied.parent(id) != no_id) {
            follow(record["parent"]);
        } else if (parent != no_id) {
            record["parent"] = parent;
        }
        if (record.contains(joint)) {
            follow(record[joint]);
        }
        if (record.contains(properties)) {
            for (Json& value : record[properties]) {
                if (value.contains("entity")) {
                    follow(value["entity"]);
                }
            }
        }
    }
    return records;
}

} // namespace gloam::level
