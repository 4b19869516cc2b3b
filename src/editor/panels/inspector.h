#pragma once

#include "editor/panels/commands.h"
#include "editor/sheet.h"

#include <string>
#include <tuple>

namespace gloam::editor {

/// The selected entity, the level's settings, its materials and its grids.
class Inspector {
public:
    void show(Desk& desk);

private:
    enum Tab { entity, world, materials, grids };

    void refresh(Desk& desk);
    void show_entity(Desk& desk);
    void show_world(Desk& desk);
    void show_entry(Desk& desk);
    [[nodiscard]] const char* table() const { return tab_ == grids ? "grids" : "materials"; }

    int tab_ = entity;
    std::string entry_; ///< Of the table on show.
    Selection selection_;
    Sheet sheet_;
    std::tuple<std::uint64_t, std::uint64_t, int, std::string> made_from_; ///< Generation, revision, tab and entry.
};

} // namespace gloam::editor
