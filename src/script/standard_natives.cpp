// What standard.lua and library.lua build on.

#include "script/pattern.h"
#include "script/sandbox.h"

#include <algorithm>
#include <array>

namespace gloam::script {
namespace {

/// Takes a subject, a pattern, where to start, a `Reading`, and where a match may not end. Gives what `string.find`
/// does.
void search(Call& call) {
    const std::string_view subject = call.bytes(1);
    const auto offset = [&call](int index) { return static_cast<std::size_t>(call.number(index)); };
    Pattern pattern(call.bytes(2), static_cast<Pattern::Reading>(offset(4)), call.sandbox().budget());
    const auto found = pattern.search(subject, offset(3) - 1, call.has(5) ? std::optional(offset(5)) : std::nullopt);
    if (!found) {
        lua_pushnil(call.lua);
        return;
    }
    if (lua_checkstack(call.lua, static_cast<int>(pattern.captures().size()) + LUA_MINSTACK) == 0) {
        throw Error("stack overflow");
    }
    call.give(static_cast<lua_Integer>(found->first + 1), static_cast<lua_Integer>(found->end));
    for (const Pattern::Span& capture : pattern.captures()) {
        capture.is_position ? call.give(static_cast<lua_Integer>(capture.first + 1))
                            : call.give(subject.substr(capture.first, capture.end - capture.first));
    }
}

constexpr auto standard_table = std::to_array<Native>({
    {"search", search},
    {"fail", [](Call& call) { throw Error(std::string(call.bytes(1).substr(0, longest_text))); }},
    {"spend", [](Call& call) { call.spend(static_cast<std::int64_t>(std::clamp(call.number(1), 0.0, 1e18))); }},
    // Gives its arguments, unless the budget is exceeded: so what catches errors cannot catch that one.
    {"pass",
     [](Call& call) {
         call.spend(64);
         call.give_arguments();
     }},
    {"is_task", [](Call& call) { call.give(call.sandbox().is_task(call.lua)); }},
    {"payer", [](Call& call) { call.give(lua_Integer{call.sandbox().budget().payer().index}); }},
    {"run", [](Call& call) { call.give(call.sandbox().runs()); }},
    {"longest_string", [](Call& call) { call.give(static_cast<lua_Integer>(longest_string)); }},
});

} // namespace

std::span<const Native> standard_natives() {
    return standard_table;
}

} // namespace gloam::script
