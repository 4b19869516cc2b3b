#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace gloam::render {

/// A number that differs when any of the values does. They must hold no padding.
template <class... Values>
std::uint64_t fingerprint(const Values&... values) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    return std::hash<std::string>{}(bytes);
}

} // namespace gloam::render
