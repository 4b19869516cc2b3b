#include "commands.h"
#include "outputs.h"
#include "progress.h"

#include <fmt/format.h>

#include <system_error>

namespace gloam::cli {

int run(const BakeOptions& options) {
    // A bake is long, so a place that will not do is refused first.
    std::error_code ignored;
    const std::filesystem::path folder = options.output.has_filename() ? options.output : options.output.parent_path();
    if (!std::filesystem::is_directory(folder, ignored)) {
        if (std::filesystem::exists(folder, ignored)) {
            throw Error(fmt::format("{}: is a file, and a bake is a folder", folder.string()));
        }
        check_output(folder);
    }

    Monitor monitor(options.engine);
    {
        Engine engine = monitor.start_engine();
        const Scene scene = load_scene(engine, options.scene);
        monitor.check();
        Progress progress("Baking");
        engine.create_renderer().bake(scene, folder,
                                      {.spacing = options.spacing, .on_progress = [&](int done, int total) {
                                           monitor.check();
                                           progress.show(static_cast<double>(done) / total);
                                       }});
    }
    monitor.check(); // Validation reports leaks as the engine closes.
    return 0;
}

} // namespace gloam::cli
