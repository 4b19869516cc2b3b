#pragma once

#include <gloam/reflect.h>

#include <string>
#include <vector>

namespace gloam::detail {

/// Adds each item as a group, whose keys become `name[index].key`.
template <Reflected T>
void add_each(Fields& fields, const std::string& name, std::vector<T>& items) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        fields.add_group(name + '[' + std::to_string(index) + ']', &items[index]);
    }
}

} // namespace gloam::detail
