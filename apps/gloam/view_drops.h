#pragma once

#include "scene_options.h"

#include <gloam/window.h>

#include <filesystem>
#include <future>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gloam::cli {

struct NamedScene {
    Scene scene;
    std::string name;
};

/// Reads the models that are dropped on the window, on another thread so that it keeps drawing.
class DropLoader {
public:
    /// Each model gets these settings.
    DropLoader(Engine engine, std::vector<Assignment> settings);

    /// Call it in each frame. Gives a model's scene once, when it has been read.
    std::optional<NamedScene> update(std::span<const std::filesystem::path> dropped);
    /// Prints the message, and shows it until it is dismissed or another file is dropped.
    void report(const Error& error);
    /// Tells what is being read, or why it could not be.
    void show_panel(Window& window);

private:
    Engine engine_;
    std::vector<Assignment> settings_;
    std::optional<std::filesystem::path> waiting_; ///< The latest drop; reading cannot be interrupted.
    std::future<Scene> reading_;
    std::string name_;
    std::string failure_;
};

} // namespace gloam::cli
