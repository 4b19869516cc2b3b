#include "script/files.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"
#include "io/project.h"
#include "level/assets.h"
#include "level/json.h"
#include "script/lua_files.h"
#include "script/modules.h"
#include "script/sandbox.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::script {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bytes_per_reference = 4 * longest_text;

/// Gives the function of a file's top level, with the second argument as its globals.
void compile(Call& call) {
    const std::string name(call.text(1));
    const std::string text = call.sandbox().files().read(name);
    struct Reader {
        std::string_view rest;
        Budget* budget;
    } reader{without_byte_order_mark(text), &call.sandbox().budget()};
    if (reader.rest.starts_with("#!")) {
        reader.rest.remove_prefix(std::min(reader.rest.find_first_of("\r\n"), reader.rest.size()));
    }
    // In pieces, as Lua takes quadratic time over some expressions.
    const auto read = [](lua_State*, void* data, std::size_t* size) {
        auto& [rest, budget] = *static_cast<Reader*>(data);
        budget->charge_time();
        const std::string_view piece = rest.substr(0, budget->is_exceeded() ? 0 : 256);
        rest.remove_prefix(piece.size());
        *size = piece.size();
        return piece.data();
    };
    if (lua_load(call.lua, read, &reader, ('@' + name).c_str(), "t") != LUA_OK) {
        lua_pushnil(call.lua);
        lua_insert(call.lua, -2);
        return;
    }
    lua_pushvalue(call.lua, 2);
    lua_setupvalue(call.lua, -2, 1);
}

void find_module(Call& call) {
    call.spend(10'000);
    call.give(call.sandbox().files().find_module(call.text(1), call.sandbox().budget()));
}

/// Where a function has the second argument as an upvalue, gives it the third.
void redirect(Call& call) {
    for (int index = 1; !lua_iscfunction(call.lua, 1) && lua_getupvalue(call.lua, 1, index) != nullptr; ++index) {
        if (lua_rawequal(call.lua, -1, 2) != 0) {
            lua_pushvalue(call.lua, 3);
            lua_setupvalue(call.lua, 1, index);
        }
        lua_pop(call.lua, 1);
    }
}

} // namespace

std::span<const Native> file_natives() {
    static constexpr auto natives =
        std::to_array<Native>({{"compile", compile}, {"find_module", find_module}, {"redirect", redirect}});
    return natives;
}

Files::Files(level::Assets& assets) : assets_(&assets), references_(assets.files().size()) {}

std::string Files::name_of(const fs::path& path) const {
    return level::Assets::reference(assets_->folder() / "", path);
}

std::string Files::find_module(std::string_view reference, Budget& budget) {
    if (reference == ai_module) {
        return std::string(reference);
    }
    budget.charge_bytes(bytes_per_reference);
    const fs::path path = resolve(module_path(reference));
    std::string name = name_of(path);
    users_[name].insert(budget.payer().index);
    if (!io::status_of(path).is_file) {
        stamps_.try_emplace(name); // So that writing it is noticed.
        throw Error(fmt::format("there is no module {}: the project has no {}", io::excerpt(reference), name));
    }
    return name;
}

std::string Files::read(const std::string& name) {
    if (name == ai_module) {
        return std::string(embedded_contents(lua_files, "ai.lua"));
    }
    stamps_[name] = stamp_of(name);
    const fs::path path = resolve(name);
    if (io::status_of(path).size > longest_string) {
        throw Error(fmt::format("{}: a script may have {} MiB", name, longest_string >> 20));
    }
    std::string text(io::as_text(io::read_input(path)));
    if (text.starts_with(LUA_SIGNATURE)) {
        throw Error(name + ": it is compiled; a script must be source text");
    }
    if (text.find('\0') != std::string::npos || !level::compact_json(text)) {
        throw Error(name + ": it is not UTF-8 text");
    }
    return text;
}

std::vector<std::string> Files::take_changed() {
    std::vector<std::string> changed;
    for (auto& [name, stamp] : stamps_) {
        // A file may be missing or empty for a moment while it is saved.
        const Stamp now = stamp_of(name);
        if (now.first != fs::file_time_type::min() && now.second > 0 && std::exchange(stamp, now) != now) {
            changed.push_back(name);
        }
    }
    return changed;
}

std::set<int> Files::users_of(const std::string& name) const {
    const auto found = users_.find(name);
    return found != users_.end() ? found->second : std::set<int>();
}

bool Files::note_new_assets(Budget& budget) {
    const std::set<fs::path>& files = assets_->files();
    const std::size_t before = std::exchange(references_, files.size());
    if (files.size() <= before) {
        return false;
    }
    budget.charge_bytes((files.size() - before) * bytes_per_reference);
    const auto project = io::project_of(assets_->folder());
    const auto count = std::ranges::count_if(files, [&](const fs::path& path) { return project->status(path).exists; });
    return std::exchange(asset_files_, count) < count;
}

fs::path Files::resolve(std::string_view name) const {
    return assets_->resolve(assets_->folder() / "", name);
}

Files::Stamp Files::stamp_of(const std::string& name) const {
    const fs::path path = assets_->folder() / path_from_utf8(name);
    std::error_code missing;
    return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

} // namespace gloam::script
