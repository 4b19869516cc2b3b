// The only file that includes CLI11, which is slow to compile.

#include "arguments.h"

#include "commands.h"
#include "values.h"

#include <gloam/error.h>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

namespace gloam::cli {
namespace {

constexpr int max_frames = 1'000'000;
constexpr double max_seconds = 86'400;

/// Values go through our own parsers, which refuse NaN, ignore the locale and name the limits.
CLI::Option* add_value(CLI::App& app, const std::string& names, const std::string& placeholder, const std::string& help,
                       const std::function<void(const std::string&)>& store) {
    return app.add_option_function<std::string>(names, store, help)->type_name(placeholder);
}

template <class Target, class Number>
CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& placeholder, const std::string& help,
                        Target& target, Number min, Number max) {
    return add_value(app, name, placeholder, help,
                     [=, &target](const std::string& text) { target = parse_number(name, text, min, max); });
}

template <class Target>
CLI::Option* add_path(CLI::App& app, const std::string& names, const std::string& placeholder, const std::string& help,
                      Target& target) {
    return add_value(app, names, placeholder, help, [&target](const std::string& text) { target = parse_path(text); });
}

void add_size(CLI::App& app, Size& size) {
    add_value(app, "--size", "WxH", fmt::format("Size in pixels (default {}x{})", size.width, size.height),
              [&size](const std::string& text) { size = parse_size("--size", text); });
}

void add_scene(CLI::App& app, SceneOptions& scene) {
    app.add_option("SCENE", scene.source, "A glTF, FBX, OBJ, Collada, PLY or STL file, a .gloam level, or demo:NAME")
        ->type_name("")
        ->required();
    app.add_option("--scene", scene.import.scene, "One of the file's scenes, by name or index")->type_name("NAME");
    app.add_option("--variant", scene.import.variant, "One of the file's sets of materials")->type_name("NAME");
}

void add_animation(CLI::App& app, std::optional<std::string>& animation) {
    add_value(app, "--animation", "NAME", "The clip to loop, by name or index, or none (default: the first)",
              [&animation](const std::string& text) { animation = text; });
}

template <class Value>
void add_repeated(CLI::App& app, const char* name, const char* type, const char* help, std::vector<Value>& values,
                  Value (*parse)(std::string_view)) {
    const auto store = [&values, parse](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            values.push_back(parse(text));
        }
        return true;
    };
    app.add_option(name, store, help)->type_name(type)->take_all();
}

void add_settings(CLI::App& app, std::vector<Assignment>& settings) {
    add_repeated(app, "--set", "KEY=VALUE", "Change a setting; may be repeated. `gloam settings` lists the keys",
                 settings, parse_assignment);
}

void add_shaders(CLI::App& app, SceneOptions& scene) {
    add_repeated(app, "--material", "NAME=FILE", "Give a .material shader to the materials of that name, or * for all",
                 scene.shaders, parse_shader_choice);
    add_repeated(app, "--extension", "FILE", "Add a GI module or a pass; may be repeated", scene.extensions,
                 parse_path);
}

void add_strict(CLI::App& app, EngineOptions& engine) {
    app.add_flag("--strict", engine.strict, "Treat warnings as bad input");
}

void add_engine(CLI::App& app, EngineOptions& engine) {
    app.add_option("--device", engine.device, "gpu, cpu, an index or part of a name (default: the best GPU)")
        ->type_name("DEVICE");
    app.add_flag("--validate", engine.validate, "Run Vulkan's validation layer, and fail if it finds a fault");
    add_number(app, "--texture-budget", "MIB", "GPU memory for textures (default: half of the device's)",
               engine.texture_budget_mb, 1, 1'048'576);
    add_strict(app, engine);
}

void add_camera(CLI::App& app, CameraOptions& camera) {
    CLI::Option* name = add_value(app, "--camera", "NAME", "A camera of the scene (default: its first)",
                                  [&camera](const std::string& text) { camera.name = text; });
    CLI::Option* eye = add_value(app, "--eye", "X,Y,Z", "Where the camera stands, in metres; +Y is up",
                                 [&camera](const std::string& text) { camera.eye = parse_point("--eye", text); });
    CLI::Option* target = add_value(app, "--target", "X,Y,Z", "What it looks at", [&camera](const std::string& text) {
        camera.target = parse_point("--target", text);
    });
    eye->needs(target)->excludes(name);
    target->needs(eye);
    add_number(app, "--fov", "DEGREES", "Vertical field of view", camera.fov, 0.01, 179.0);
}

void describe(CLI::App& app, ViewOptions& options) {
    add_scene(app, options.scene);
    add_animation(app, options.animation);
    add_size(app, options.size);
    add_camera(app, options.camera);
    add_shaders(app, options.scene);
    add_settings(app, options.scene.settings);
    add_engine(app, options.engine);
}

void describe(CLI::App& app, RenderOptions& options) {
    add_scene(app, options.scene);
    add_animation(app, options.animation);
    add_path(app, "-o,--output", "FILE", ".png is the finished picture; .exr and .pfm are luminance in cd/m2",
             options.output)
        ->required();
    add_size(app, options.size);
    add_number(app, "--frames", "N", fmt::format("Frames to average into each image (default {})", options.frames),
               options.frames, 1, max_frames);
    add_number(app, "--time", "SECONDS", "The moment to draw (default 0)", options.time, 0.0, max_seconds);
    CLI::Option* duration =
        add_number(app, "--duration", "SECONDS", "Write a sequence: out.png becomes out_0000.png, ...",
                   options.duration, 1e-3, max_seconds);
    add_number(app, "--fps", "F", fmt::format("Images a second in the sequence (default {})", options.fps), options.fps,
               1e-3, 1000.0)
        ->needs(duration);
    add_camera(app, options.camera);
    add_path(app, "--stats", "FILE.json", "Write the last frame's measurements", options.stats);
    add_shaders(app, options.scene);
    add_settings(app, options.scene.settings);
    add_engine(app, options.engine);
}

void describe(CLI::App& app, BakeOptions& options) {
    add_scene(app, options.scene);
    add_path(app, "-o,--output", "FOLDER", "For --set gi.probes=FOLDER", options.output)->required();
    add_number(app, "--spacing", "METRES", "Between probes (default: to suit the scene)", options.spacing, 1e-4F, 1e4F);
    add_shaders(app, options.scene);
    add_settings(app, options.scene.settings);
    add_engine(app, options.engine);
}

void describe(CLI::App& app, NewOptions& options) {
    add_path(app, "FOLDER", "", "It is made if need be. No file in it is replaced", options.folder)->required();
}

void describe(CLI::App& app, EditOptions& options) {
    add_path(app, "LEVEL", "", "A .gloam file, or a folder for its main.gloam (default: this folder)", options.level);
    add_size(app, options.size);
    add_settings(app, options.settings);
    add_engine(app, options.engine);
}

void describe(CLI::App& app, PlayOptions& options) {
    add_path(app, "LEVEL", "", "A .gloam file, a folder that has a main.gloam, or a .pack", options.level)->required();
    CLI::Option* headless = app.add_flag("--headless", options.headless, "Open no window, and run as fast as possible");
    add_number(app, "--frames", "N", "End after this many (headless default: the replay's length, or one second)",
               options.frames, 0, max_frames);
    add_number(app, "--fps", "F", fmt::format("Headless frames a second (default {})", options.fps), options.fps, 1.0,
               1000.0)
        ->needs(headless);
    add_path(app, "-o,--output", "FILE", "The last frame: .png with the HUD, or .exr or .pfm in cd/m2", options.output)
        ->needs(headless);
    add_path(app, "--replay", "FILE", "Take the input from a recording", options.replay);
    add_path(app, "--record", "FILE", "Write the input as a recording", options.record);
    add_size(app, options.size);
    add_settings(app, options.settings);
    add_engine(app, options.engine);
}

void describe(CLI::App& app, ExportOptions& options) {
    add_path(app, "PROJECT", "", "A folder that has a main.gloam", options.project)->required();
    add_path(app, "-o,--output", "FOLDER", "A new or empty folder, or an earlier export", options.output)->required();
    app.add_option("--name", options.settings.name, "Of the player (default: the project's folder)")->type_name("NAME");
    add_repeated<std::string>(app, "--include", "PATTERN", "More files or folders of the project; may be repeated",
                              options.settings.include, [](std::string_view text) { return std::string(text); });
    app.add_flag("--encrypt", options.settings.encrypt, "Deter casual copying; the key ships with the game");
    app.add_flag("!--no-cpu-driver", options.settings.cpu_driver, "Leave out lavapipe, so that drawing needs a GPU");
    app.add_flag("--list", options.lists_files, "Print the files that are packed");
    add_strict(app, options.engine);
}

void describe(CLI::App& app, InfoOptions& options) {
    add_scene(app, options.scene);
    app.add_flag("--json", options.json, "Print JSON");
    add_strict(app, options.engine);
}

void describe(CLI::App& app, CompareOptions& options) {
    add_path(app, "A", "", "The reference: a PNG, EXR or PFM file", options.reference)->required();
    add_path(app, "B", "", "An image of the same size, or a whole multiple of it", options.image)->required();
    add_path(app, "--relative-to", "LIT", "Divide by this image's sum, not A's: against a black A, the leak",
             options.relative_to);
    add_number(app, "--max", "X", "Exit with 1 if the score is above this", options.max, 0.0, 1e30);
    add_path(app, "-o,--output", "FILE.png", "Show where B is brighter (red) and darker (blue)", options.output);
    app.footer("The last line printed is the score: sum|B - A| / sum(A), after averaging 4x4 blocks.");
}

void describe(CLI::App& app, BenchOptions& options) {
    app.add_option("NAME", options.name,
                   "lights, instances, instances-lod, churn, characters, cloth, sky, particles, smoke, terrain, "
                   "forest, island, sponza, sponza-lights, sponza-lamps, sponza-full or demo; or a .gloam level, which "
                   "is played")
        ->type_name("")
        ->required();
    add_number(app, "N", "", "How many lights (4096), instances (6000) or masses along a cloth (256)", options.count, 1,
               4'000'000);
    add_path(app, "--model", "FILE", "Where sponza.gltf is, or the sample project's demo.gloam", options.model);
    add_path(app, "--replay", "FILE", "A recording of input to play a level with", options.replay);
    add_size(app, options.size);
    add_number(app, "--frames", "N", "Frames to time (default 100; 300 in Sponza)", options.frames, 1, max_frames);
    add_number(app, "--warm-up", "N", "Frames to draw first (default 10; 60 in Sponza)", options.warm_up, 0,
               max_frames);
    add_path(app, "-o,--output", "FILE.png", "Write the last frame's picture", options.output);
    add_settings(app, options.settings);
    add_engine(app, options.engine);
}

void describe(CLI::App&, SettingsOptions&) {}
void describe(CLI::App&, ComponentsOptions&) {}

/// Adds a command that becomes `chosen` if the arguments name it.
template <class Options>
void add_command(CLI::App& app, const std::string& name, const std::string& summary, Command& chosen) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, summary);
    describe(*command, *options);
    command->callback([options, &chosen] { chosen = [options] { return run(*options); }; });
}

void check_command(const CLI::App& app, const std::string& word) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
    }
    if (!word.starts_with('-') && std::ranges::find(names, word) == names.end()) {
        throw Error(fmt::format("unknown command '{}'; expected one of {}", word, fmt::join(names, ", ")));
    }
}

void parse(CLI::App& app, std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    if (!words.empty()) {
        check_command(app, words.front());
    }
    std::ranges::reverse(words); // CLI11 takes them from the back.
    app.parse(words);
}

std::string usage_message(const CLI::App& app, std::string_view cause) {
    const std::vector<CLI::App*> named = app.get_subcommands();
    const std::string name = named.empty() ? app.get_name() : named[0]->get_name();
    if (cause.starts_with(name + ": ")) {
        cause.remove_prefix(name.size() + 2);
    }
    return fmt::format("{}; see gloam {}--help", cause, named.empty() ? "" : name + ' ');
}

/// An exported game is `gloam play`, with its pack for the level.
Command parse_for_player(const std::filesystem::path& pack, int argc, char** argv) {
    const std::string name = path_text(pack.stem());
    CLI::App app(name + ", a game made with Gloam " GLOAM_VERSION, name);
    app.option_defaults()->take_last();
    PlayOptions options{.level = pack};
    describe(app, options);
    app.remove_option(app.get_option("LEVEL"));
    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return [] { return 0; };
    } catch (const CLI::ParseError& error) {
        throw Error(fmt::format("{}; see {} --help", error.what(), name));
    }
    return [options] { return run(options); };
}

} // namespace

Command parse_arguments(int argc, char** argv) {
    if (const std::optional pack = own_pack()) {
        return parse_for_player(*pack, argc, argv);
    }
    CLI::App app("Gloam draws 3D scenes with Vulkan, in a window or into files.", "gloam");
    app.set_version_flag("--version", "gloam " GLOAM_VERSION);
    app.option_defaults()->take_last();
    app.require_subcommand(0, 1);

    Command chosen;
    add_command<ViewOptions>(app, "view", "Show a scene in a window", chosen);
    add_command<RenderOptions>(app, "render", "Draw a scene into an image file", chosen);
    add_command<BakeOptions>(app, "bake", "Store a scene's indirect light as probes", chosen);
    add_command<NewOptions>(app, "new", "Start a project, with a level and a library of prefabs", chosen);
    add_command<EditOptions>(app, "edit", "Build a level in the editor", chosen);
    add_command<PlayOptions>(app, "play", "Play a level, in a window or without one", chosen);
    add_command<ExportOptions>(app, "export", "Write a game as a folder that runs with nothing installed", chosen);
    add_command<InfoOptions>(app, "info", "Count what a scene holds", chosen);
    add_command<CompareOptions>(app, "compare", "Score an image against a reference", chosen);
    add_command<BenchOptions>(app, "bench", "Time a benchmark scene and print one line of JSON", chosen);
    add_command<SettingsOptions>(app, "settings", "List the keys that --set takes", chosen);
    add_command<ComponentsOptions>(app, "components", "List the fields that a level can hold", chosen);
    app.footer("Try: gloam render demo:courtyard -o courtyard.png\n"
               "Exit status: 0 done, 2 bad input or usage, 1 any other failure.");

    try {
        char* const* const words = app.ensure_utf8(argv);
        parse(app, {words + std::min(argc, 1), words + argc});
    } catch (const CLI::Success& request) {
        app.exit(request); // Prints the help or the version.
        return [] { return 0; };
    } catch (const CLI::ParseError& error) {
        throw Error(usage_message(app, error.what()));
    }
    if (!chosen) {
        throw Error("a command is needed, such as view, render or info; see gloam --help");
    }
    return chosen;
}

} // namespace gloam::cli
