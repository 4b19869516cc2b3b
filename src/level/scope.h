#pragma once

#include "level/source.h"

#include <gloam/entity.h>
#include <gloam/model.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

namespace gloam::level {

class Stage;

using EntityMap = std::unordered_map<Id, Entity>;

/// A link that is null or empty leads nowhere.
inline bool is_blank(const Json& reference) {
    return reference.is_null() || (reference.is_string() && reference.get_ref<const std::string&>().empty());
}

/// What the references in one file mean, for one copy of that file in a stage. What is missing warns and gives a
/// placeholder; what is malformed or broken throws `Error`.
class Scope {
public:
    Scope(Stage& stage, std::shared_ptr<Source> source);

    /// For scripts: it has the same names, but its paths start from the project's folder, and it has no entities yet.
    [[nodiscard]] Scope from_project_folder() const;

    [[nodiscard]] Stage& stage() const { return *stage_; }
    [[nodiscard]] Source& source() const { return *source_; }
    [[nodiscard]] const std::shared_ptr<Source>& shared_source() const { return source_; }
    /// Those that were made from its records. Copies of the scope share them.
    [[nodiscard]] EntityMap& entities() const { return *entities_; }

    /// Whether there is such a file or not.
    [[nodiscard]] std::filesystem::path path(const Json& reference) const;
    /// Unset if it is blank or missing.
    [[nodiscard]] std::optional<std::filesystem::path> file(const Json& reference) const;
    [[nodiscard]] Texture texture(const Json& reference) const;
    [[nodiscard]] const Model& model(const Json& reference, const ImportSettings& settings = {}) const;
    [[nodiscard]] Material material(const Json& reference) const;
    [[nodiscard]] Entity entity(const Json& reference) const;
    /// Throws `Error` if the file has no such grid, or it is of the other kind.
    [[nodiscard]] HeightField height_field(const Json& reference) const;
    [[nodiscard]] PaintMap paint_map(const Json& reference) const;

    void warn(std::string_view text) const;
    /// `extras` is always known: it is for users' own data.
    void warn_of_unknown_keys(const Json& object, std::span<const std::string_view> known) const;

private:
    Stage* stage_;
    bool starts_from_project_ = false;
    std::shared_ptr<Source> source_;
    std::shared_ptr<EntityMap> entities_ = std::make_shared<EntityMap>();
};

/// One file's say about something. A later layer overrides an earlier one, key by key.
struct Layer {
    const Json* json;
    Scope scope;
};
using Layers = std::vector<Layer>;

/// What the layers say about one of their keys. Null in one undoes all before it.
Layers layers_of(const Layers& layers, std::string_view key);

} // namespace gloam::level
