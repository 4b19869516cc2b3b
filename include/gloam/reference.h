#pragma once

// The manual's reference pages, as Markdown, made from the fields' own descriptions.

#include <string>

namespace gloam {

/// Every key of `Settings`, with its default and its range.
[[nodiscard]] std::string settings_reference();
/// Every field that a level can hold.
[[nodiscard]] std::string components_reference();

} // namespace gloam
