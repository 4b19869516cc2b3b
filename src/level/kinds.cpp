#include "level/kinds.h"

#include <algorithm>

namespace gloam::level {

std::span<const Kind> kinds() {
    static const std::vector<Kind> all = [] {
        std::vector<Kind> joined;
        for (const std::vector<Kind>& part : {drawn_kinds(), outdoor_kinds(), effect_kinds(), acting_kinds()}) {
            joined.insert(joined.end(), part.begin(), part.end());
        }
        return joined;
    }();
    return all;
}

const Kind* find_kind(std::string_view key) {
    const auto found = std::ranges::find(kinds(), key, &Kind::key);
    return found == kinds().end() ? nullptr : &*found;
}

} // namespace gloam::level
