#include "commands.h"
#include "values.h"

#include <fmt/format.h>

namespace gloam::cli {

int run(const ExportOptions& options) {
    Monitor monitor(options.engine);
    EngineSettings settings = monitor.engine_settings();
    // Notes here are what scripts print as they load.
    settings.on_message = [receive = settings.on_message](Severity severity, std::string_view text) {
        if (severity != Severity::note) {
            receive(severity, text);
        }
    };
    ExportSettings wanted = options.settings;
    wanted.before_commit = [&monitor] { monitor.check(); };
    const ExportedGame game = export_game(Engine(settings), options.project, options.output, wanted);

    if (options.lists_files) {
        for (const std::string& file : game.files) {
            fmt::print("{}\n", file);
        }
    } else {
        constexpr double mebibyte = 1 << 20;
        fmt::print("{}: {:.1f} MiB in all, with {} file{} in a pack of {:.2f} MiB\n", path_text(game.player),
                   static_cast<double>(game.total_bytes) / mebibyte, game.files.size(),
                   game.files.size() > 1 ? "s" : "", static_cast<double>(game.pack_bytes) / mebibyte);
    }
    return 0;
}

} // namespace gloam::cli
