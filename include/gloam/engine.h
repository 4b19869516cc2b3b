#pragma once

#include <gloam/log.h>
#include <gloam/model.h>
#include <gloam/renderer.h>
#include <gloam/scene.h>
#include <gloam/window.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace gloam {

namespace detail {
struct EngineState;
} // namespace detail

struct EngineSettings {
    /// Part of a device's name, its index, `gpu` or `cpu`. Empty takes the best GPU, or else the CPU driver.
    std::string device{};
    /// Turns on Vulkan's validation layer, and throws `SystemError` if that is not installed.
    bool validation = false;
    /// Where derived data is kept. Unset is the user's cache folder; an empty path keeps nothing.
    std::optional<std::filesystem::path> cache_folder{};
    /// Worker threads; 0 is one for each core.
    int threads = 0;
    MessageHandler on_message = print_message;
};

/// Owns the threads and the device, which it opens when a renderer or window first needs it.
///
/// Copies refer to the same engine, and it lives as long as anything that it made. `load_model` and
/// `load_scene` may run on any thread; use all else from one thread at a time.
class Engine {
public:
    explicit Engine(EngineSettings settings = {});

    /// Reads a glTF 2.0, FBX, OBJ, Collada, PLY or STL file.
    [[nodiscard]] Model load_model(const std::filesystem::path& path, const ImportSettings& settings = {}) const;
    /// A new scene holding that model. If the file brings its own lights, the sky starts as `none`.
    [[nodiscard]] Scene load_scene(const std::filesystem::path& path, const ImportSettings& settings = {}) const;
    /// An empty scene.
    [[nodiscard]] Scene create_scene() const;

    /// Throws `SystemError` if there is no usable device.
    [[nodiscard]] Renderer create_renderer(const RendererSettings& settings = {});
    /// Throws `SystemError` if there is no display or no usable device.
    [[nodiscard]] Window open_window(const WindowSettings& settings = {});

    /// Opens the device if need be.
    [[nodiscard]] std::string device_name();

private:
    std::shared_ptr<detail::EngineState> state_;
};

} // namespace gloam
