#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace gloam::io {

/// Throws `Error` with line and cause.
nlohmann::json parse_json(std::string_view text);

} // namespace gloam::io
