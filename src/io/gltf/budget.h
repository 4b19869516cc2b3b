#pragma once

#include "io/json.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace gloam::io::gltf {

/// A limit on something that a file can multiply by reusing its parts, so that its size does not bound it.
class Budget {
public:
    Budget(std::uint64_t limit, std::string_view unit) : limit_(limit), left_(limit), unit_(unit) {}

    /// Takes `count` times `each`, or throws `Error` at `where`.
    void spend(const Json& where, std::uint64_t count, std::uint64_t each = 1) {
        if (each != 0 && count > left_ / each) {
            where.fail("takes the model past the limit of " + std::to_string(limit_) + " " + std::string(unit_));
        }
        left_ -= count * each;
    }

private:
    std::uint64_t limit_;
    std::uint64_t left_;
    std::string_view unit_;
};

} // namespace gloam::io::gltf
