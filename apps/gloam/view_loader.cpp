#include "view_loader.h"

#include "outputs.h"
#include "values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace gloam::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto poll_interval = 250ms;

struct Skipped {};

/// A model is often dragged along with its buffers and textures.
const std::filesystem::path& choose_model(std::span<const std::filesystem::path> files) {
    const auto model = std::ranges::find_if(files, [](const std::filesystem::path& file) {
        constexpr std::array<std::string_view, 7> extensions{".gltf", ".glb", ".fbx", ".obj", ".dae", ".ply", ".stl"};
        return std::ranges::find(extensions, extension_of(file)) != extensions.end();
    });
    return model != files.end() ? *model : files.front();
}

std::string name_of(const SceneOptions& options) {
    return path_text(parse_path(options.source).filename());
}

} // namespace

std::string Arrival::name() const {
    return name_of(options);
}

SceneLoader::SceneLoader(Engine engine, SceneOptions first) : engine_(std::move(engine)), shown_(std::move(first)) {
    watch_.watch(std::array{parse_path(shown_.source)});
    start(shown_, Arrival::Cause::start);
}

SceneLoader::~SceneLoader() {
    skips_textures_ = true;
}

void SceneLoader::expect_no_failure(std::chrono::milliseconds time) const {
    if (reading_.wait_for(time) == std::future_status::ready) {
        std::ignore = reading_.get();
    }
}

Arrival SceneLoader::finish() {
    skips_textures_ = true;
    return reading_.get();
}

std::optional<Arrival> SceneLoader::update(std::span<const std::filesystem::path> dropped) {
    if (!dropped.empty()) {
        waiting_ = choose_model(dropped);
    }
    if (!reading_.valid()) {
        if (const std::optional file = std::exchange(waiting_, std::nullopt)) {
            failure_.clear();
            start({.source = path_text(std::filesystem::absolute(*file)), .settings = shown_.settings},
                  Arrival::Cause::drop);
        } else if (is_reload_due()) {
            start(shown_, Arrival::Cause::change);
        }
    } else if (reading_.wait_for(0s) == std::future_status::ready) {
        try {
            return std::exchange(reading_, {}).get();
        } catch (const Error& error) {
            if (cause_ == Arrival::Cause::start) {
                throw;
            }
            report(error);
        }
    }
    return std::nullopt;
}

void SceneLoader::accept(const Arrival& arrival) {
    shown_ = arrival.options;
    watch_.watch(arrival.loaded.files);
    next_retry_.reset();
    failure_.clear();
    shows_failure_ = false;
}

void SceneLoader::report(const Error& error) {
    if (std::exchange(failure_, error.what()) != error.what()) {
        print_message(Severity::error, failure_);
        shows_failure_ = true;
    }
    // An export may be waiting for a new file, which is not watched yet.
    if (cause_ == Arrival::Cause::change) {
        retry_delay_ *= 2;
        next_retry_ = Clock::now() + retry_delay_;
    }
}

void SceneLoader::show_panel(Window& window) {
    if (reading_.valid()) {
        window.panel({.title = "Opening", .corner = PanelCorner::top_left}, [&](Panel& panel) {
            panel.text(name_);
            if (const int count = texture_count_; count > 0) {
                panel.value("Compressing textures", fmt::format("{} of {}", textures_done_.load(), count));
            } else {
                const std::chrono::duration<double> elapsed = Clock::now() - started_;
                panel.value("Reading", fmt::format("{:.1f} s", elapsed.count()));
            }
        });
    } else if (shows_failure_) {
        window.panel({.title = "Cannot open the file", .corner = PanelCorner::top_left}, [&](Panel& panel) {
            panel.text(failure_);
            shows_failure_ = !panel.button("Dismiss");
        });
    }
}

void SceneLoader::start(SceneOptions options, Arrival::Cause cause) {
    cause_ = cause;
    name_ = name_of(options);
    started_ = Clock::now();
    texture_count_ = 0;
    reading_ = std::async(std::launch::async, &SceneLoader::read, this, std::move(options), cause);
}

Arrival SceneLoader::read(SceneOptions options, Arrival::Cause cause) {
    Arrival arrival{load_sourced_scene(engine_, options), std::move(options), cause};
    try {
        engine_.prepare_textures(arrival.loaded.scene, [this](int done, int total) {
            if (skips_textures_) {
                throw Skipped();
            }
            textures_done_ = done;
            texture_count_ = total;
        });
    } catch (const Skipped&) { // NOLINT(bugprone-empty-catch): the scene is whole without it
    }
    return arrival;
}

bool SceneLoader::is_reload_due() {
    const Clock::time_point now = Clock::now();
    if (now < next_poll_) {
        return false;
    }
    next_poll_ = now + poll_interval;
    if (watch_.poll()) {
        retry_delay_ = 2 * poll_interval;
    } else if (!next_retry_ || now < *next_retry_) {
        return false;
    }
    next_retry_.reset();
    return true;
}

} // namespace gloam::cli
