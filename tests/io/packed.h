#pragma once

#include <string>
#include <vector>

namespace gloam::test {

/// The bytes of `numbers`, as a file holds them.
template <class Number>
std::string packed(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

} // namespace gloam::test
