#include "commands.h"

#include <gloam/editor.h>
#include <gloam/level.h>

#include <fmt/format.h>

#include <system_error>

namespace gloam::cli {

int run(const EditOptions& options) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path level = fs::is_directory(options.level, ignored) ? options.level / "main.gloam" : options.level;
    // Work that could never be saved must not begin.
    if (!is_level(level)) {
        throw Error(
            fmt::format("{}: is neither a folder nor a .gloam file; gloam new makes a project", level.string()));
    }
    if (!fs::is_directory(fs::absolute(level).parent_path(), ignored)) {
        throw Error(fmt::format("{}: its folder does not exist", level.string()));
    }

    Monitor monitor(options.engine);
    monitor.stop_holding_notes();
    edit_level(level, {.engine = monitor.engine_settings(), .size = options.size, .adjust = [&](Settings& settings) {
                           assign(settings, options.settings);
                       }});
    monitor.check();
    return 0;
}

} // namespace gloam::cli
