#pragma once

#include "editor/panels/commands.h"
#include "editor/portraits.h"

#include <deque>
#include <map>
#include <string>

namespace gloam::editor {

/// Portraits, kept in the atlas of ImGui's fonts.
class Thumbnails {
public:
    /// Call it once in a frame, before any `draw`.
    void update(Workbench& bench);
    /// False if it has none, or none yet.
    bool draw(Workbench& bench, const Thing& thing, const Rect& rect);

private:
    Portraits portraits_;
    std::string awaited_;
    std::map<std::string, ImFontAtlasRectId> places_;
    std::deque<std::string> oldest_first_;
};

/// On one line, with an icon for its severity.
void write_message(const Rect& rect, const Journal::Line& line);

/// The assets and the log.
class Shelf {
public:
    void show(Desk& desk);

private:
    void show_assets(Desk& desk);
    void show_tile(Desk& desk, const Thing& thing, const glm::vec2& size);

    int tab_ = 0;
    int category_ = 0;
    std::string search_;
    Thumbnails thumbnails_;
};

} // namespace gloam::editor
