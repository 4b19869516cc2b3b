#pragma once

#include "level/json.h"

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gloam::level {

/// Names an entity within its file, for as long as it exists.
using Id = std::int64_t;
/// The parent of a root.
inline constexpr Id no_id = 0;

/// What a `.gloam` file holds, known fields or not. Only its version and its hierarchy are checked.
class Document {
public:
    /// An empty level.
    Document();
    /// Throws `Error` with the place and the cause.
    explicit Document(std::string_view text);

    /// The same for equal documents, however they were made.
    [[nodiscard]] std::string text() const { return text(header_); }
    [[nodiscard]] std::string text(const Json& header) const;

    /// All but the entities: `settings`, `materials`, `grids` and so on.
    [[nodiscard]] const Json& header() const { return header_; }
    /// Returns the old one.
    Json exchange_header(Json header);

    /// An entity's record is an object, without its `id`.
    [[nodiscard]] const std::map<Id, Json>& records() const { return records_; }
    /// Null if there is none.
    [[nodiscard]] const Json* find(Id id) const;
    [[nodiscard]] Id parent(Id id) const;
    [[nodiscard]] const std::set<Id>& children(Id id) const;
    /// It and its descendants, each after its parent. For `no_id`, all entities.
    [[nodiscard]] std::vector<Id> branch(Id id) const;

    /// Adds or replaces a record, or with null removes one that has no children. Returns the old one, or null.
    /// Throws `Error`, and changes nothing, for a parent that is unknown or below it.
    Json exchange(Id id, Json record);
    /// No record has had it since the document was read.
    [[nodiscard]] Id unused_id() const { return highest_id_ + 1; }

private:
    void read_entities(Json entities);

    Json header_;
    std::map<Id, Json> records_;
    std::unordered_map<Id, std::set<Id>> children_;
    Id highest_id_ = no_id;
};

/// Throws `Error` for anything but a whole number from 1 to 2^53.
Id read_id(const Json& value);

/// As in `entity 12 'Door'`.
std::string describe_entity(Id id, const Json& record);

} // namespace gloam::level
