#pragma once

#include <gloam/error.h>
#include <gloam/geometry.h>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <ostream>
#include <string>

namespace glm {

template <length_t Length, class Number>
void PrintTo(const vec<Length, Number>& vector, std::ostream* stream) {
    for (length_t axis = 0; axis < Length; ++axis) {
        *stream << (axis == 0 ? "(" : ", ") << +vector[axis];
    }
    *stream << ")";
}

} // namespace glm

namespace gloam::test {

inline auto is_near(const glm::dvec3& expected, double tolerance = 1e-5) {
    return testing::ResultOf(
        "distance from " + testing::PrintToString(expected),
        [expected](const glm::dvec3& actual) { return glm::distance(actual, expected); }, testing::Le(tolerance));
}

/// The text of the `Error` that `work` throws.
template <class Work>
std::string error_of(const Work& work) {
    try {
        work();
    } catch (const SystemError& error) {
        ADD_FAILURE() << "bad input was blamed on the machine: " << error.what();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace gloam::test
