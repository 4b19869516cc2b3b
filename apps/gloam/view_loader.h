#pragma once

#include "file_watch.h"
#include "scene_options.h"

#include <gloam/window.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <future>
#include <optional>
#include <span>
#include <string>

namespace gloam::cli {

/// A scene that is ready to be shown.
struct Arrival {
    enum class Cause { start, drop, change };

    SourcedScene loaded;
    SceneOptions options;
    Cause cause;

    [[nodiscard]] std::string name() const;
};

/// Reads the viewer's scenes on another thread, so that it keeps drawing: the first one, those that are dropped on
/// the window, and the one on show when its files change.
class SceneLoader {
public:
    /// Starts on the first scene.
    SceneLoader(Engine engine, SceneOptions first);
    ~SceneLoader();
    SceneLoader(const SceneLoader&) = delete;
    SceneLoader& operator=(const SceneLoader&) = delete;

    /// Throws `Error` if the first scene fails within that time.
    void expect_no_failure(std::chrono::milliseconds time) const;
    /// Waits for the first scene, without its textures being compressed. Throws `Error` for bad input.
    Arrival finish();

    /// Call it in each frame. Gives each scene once. Throws `Error` if the first cannot be read.
    std::optional<Arrival> update(std::span<const std::filesystem::path> dropped);
    /// The scene that `update` gave is on show, so its files are the ones to watch.
    void accept(const Arrival& arrival);
    /// The latest scene cannot be shown. Prints why, and shows that until it is dismissed or another scene loads.
    void report(const Error& error);
    /// Tells how far the reading has come, or why it failed.
    void show_panel(Window& window);

private:
    using Clock = std::chrono::steady_clock;

    void start(SceneOptions options, Arrival::Cause cause);
    Arrival read(SceneOptions options, Arrival::Cause cause);
    bool is_reload_due();

    Engine engine_;
    SceneOptions shown_;
    FileWatch watch_;
    Clock::time_point next_poll_;
    std::optional<Clock::time_point> next_retry_;
    Clock::duration retry_delay_{};
    std::optional<std::filesystem::path> waiting_; ///< The latest drop; reading cannot be interrupted.
    std::string failure_;
    bool shows_failure_ = false;

    Arrival::Cause cause_ = Arrival::Cause::start;
    std::string name_;
    Clock::time_point started_;
    std::atomic<int> textures_done_ = 0;
    std::atomic<int> texture_count_ = 0;
    std::atomic<bool> skips_textures_ = false;
    std::shared_future<Arrival> reading_; ///< Last, since its thread uses the others until it is destroyed.
};

} // namespace gloam::cli
