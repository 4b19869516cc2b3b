#pragma once

#include <gloam/error.h>
#include <gloam/reflect.h>

#include <string>
#include <string_view>

namespace gloam {

/// Throws `Error` for the first field that is out of range.
template <Reflected T>
void check_fields(T object) {
    Fields(object).check();
}

/// The same for a group of `Settings`, whose name comes before the field's.
template <Reflected T>
void check_group(std::string_view name, const T& group) {
    try {
        check_fields(group);
    } catch (const Error& error) {
        throw Error(std::string(name) + '.' + error.what());
    }
}

} // namespace gloam
