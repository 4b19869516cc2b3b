#include <gloam/export.h>

#include "api/engine_state.h"
#include "core/access.h"
#include "core/files.h"
#include "export/draft.h"
#include "export/gather.h"
#include "export/runtime.h"
#include "export/stamp.h"

#include <fmt/format.h>

#include <algorithm>

namespace gloam {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pack_extension = ".pack";

void check_name(const std::string& name) {
    const bool is_taken = name == "lib" || name == "licenses" || name == shipping::manifest_name;
    if (is_taken || name.empty() || name.starts_with('.') ||
        name.size() + pack_extension.size() > shipping::Stamp::max_name_bytes ||
        std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == '/'; })) {
        throw Error(fmt::format("the player cannot be called {}; give it another name", io::excerpt(name)));
    }
}

ExportedGame write_game(const Engine& engine, const fs::path& project, const fs::path& folder,
                        const ExportSettings& settings) {
    const std::string name = settings.name.empty() ? display(project.filename()) : settings.name;
    check_name(name);
    const shipping::Stamp stamp{name + std::string(pack_extension),
                                settings.encrypt ? std::optional(io::random_pack_key()) : std::nullopt};
    const fs::path player = path_from_utf8(name);
    const fs::path pack = path_from_utf8(stamp.pack_name);

    shipping::Draft draft(folder);
    const io::PackContents contents = shipping::gather(engine, project, settings.include);
    io::write_pack(draft.folder() / pack, contents, project, stamp.key);
    shipping::copy_runtime({.program = settings.player.empty() ? shipping::this_program : settings.player,
                            .place = player,
                            .cpu_driver = settings.cpu_driver},
                           draft.folder(), detail::Access::state(engine)->log);
    shipping::add_stamp(draft.folder() / player, stamp);
    if (settings.before_commit) {
        settings.before_commit();
    }
    return {.player = folder / player,
            .pack = folder / pack,
            .files = {contents.files.begin(), contents.files.end()},
            .pack_bytes = fs::file_size(draft.folder() / pack),
            .total_bytes = draft.commit()};
}

} // namespace

ExportedGame export_game(const Engine& engine, const fs::path& project, const fs::path& folder,
                         const ExportSettings& settings) {
    const fs::path home = project.filename() == shipping::first_level ? fs::absolute(project).parent_path() : project;
    if (!io::status_of(home / shipping::first_level).is_file) {
        throw Error(fmt::format("{}: this is no project: it has no {}", display(project), shipping::first_level));
    }
    if (folder.empty()) {
        throw Error("the folder to export to has no name");
    }
    try {
        return write_game(engine, fs::canonical(home), folder, settings);
    } catch (const fs::filesystem_error& error) {
        const std::string text = io::located(display(error.path1()), "cannot export: " + error.code().message());
        if (error.code() == std::errc::no_space_on_device || error.code() == std::errc::io_error) {
            throw SystemError(text);
        }
        throw Error(text);
    }
}

std::optional<fs::path> own_pack() {
    const auto stamp = shipping::read_stamp(shipping::this_program);
    if (!stamp) {
        return std::nullopt;
    }
    return fs::read_symlink(shipping::this_program).replace_filename(path_from_utf8(stamp->pack_name));
}

fs::path open_pack(const Engine& engine, const fs::path& pack) {
    const auto stamp = shipping::read_stamp(shipping::this_program);
    const std::shared_ptr<io::Project> project = io::read_pack(pack, stamp ? stamp->key : std::nullopt);
    io::open_project(project, detail::Access::state(engine));
    return project->folder() / shipping::first_level;
}

} // namespace gloam
