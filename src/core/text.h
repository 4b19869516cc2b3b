#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gloam {

/// Without the white space at either end.
std::string_view trimmed(std::string_view text);

/// Without UTF-8's byte-order mark, if it starts with one.
std::string_view without_byte_order_mark(std::string_view text);

/// With A to Z in lower case, whatever the locale.
std::string lower_case(std::string_view text);

/// How many characters must be inserted, removed or replaced to turn one text into the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

} // namespace gloam
