#pragma once

#include "editor/panels/look.h"
#include "editor/things.h"

#include <string_view>

namespace gloam::editor {

/// Each kind of component has one under its key. An unknown name gets a plain one.
void draw_icon(std::string_view name, const glm::vec2& center, float size, ImU32 ink, ImDrawList* canvas = nullptr);
/// The colour of its family: lights, nature, physics and so on.
ImU32 tint_of(std::string_view icon);

std::string_view icon_of(const Json& record);
std::string_view icon_of(level::LinkKind kind);
std::string_view icon_of(const Thing& thing);

} // namespace gloam::editor
