#pragma once

#include <gloam/log.h>
#include <gloam/model.h>
#include <gloam/renderer.h>
#include <gloam/scene.h>
#include <gloam/window.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace gloam {

namespace detail {
struct EngineState;
} // namespace detail

/// They hold for the life of an `Engine`.
struct EngineSettings {
    /// Part of a device's name, its index, `gpu` or `cpu`. Empty takes the best GPU, or else the CPU driver.
    std::string device{};
    /// Turns on Vulkan's validation layer, and throws `SystemError` if that is not installed.
    bool validation = false;
    /// Where derived data is kept. Unset is the user's cache folder; an empty path keeps nothing.
    std::optional<std::filesystem::path> cache_folder{};
    /// The MiB that textures may take on the device; past it, the largest lose their top mip levels.
    /// Unset is half of the device's memory.
    std::optional<int> texture_budget_mb{};
    /// Worker threads; 0 is one for each core.
    int threads = 0;
    /// Is given all notes and warnings.
    MessageHandler on_message = print_message;
};

/// Owns the threads and the device, which it opens when a renderer or window first needs it.
///
/// Copies refer to the same engine, and it lives as long as anything that it made. Its `const`
/// functions may run on any thread; use all else from one thread at a time.
class Engine {
public:
    /// Starts the threads, and needs no device.
    explicit Engine(EngineSettings settings = {});

    /// Reads a glTF 2.0, FBX, OBJ, Collada, PLY or STL file. Like all that load, it throws `Error` for a bad one.
    [[nodiscard]] Model load_model(const std::filesystem::path& path, const ImportSettings& settings = {}) const;
    /// A new scene holding that model or level. If a model brings its own lights, the sky starts as `none`.
    [[nodiscard]] Scene load_scene(const std::filesystem::path& path, const ImportSettings& settings = {}) const;
    /// Reads and compiles a `.material` file. Throws `Error` with the user's own file and line.
    [[nodiscard]] MaterialShader load_shader(const std::filesystem::path& path) const;
    /// Likewise for a GI module or a pass. Each call gives one with parameters of its own.
    [[nodiscard]] Extension load_extension(const std::filesystem::path& path) const;
    /// Compiles again each shader whose files have changed. One that fails warns, and keeps its last good version.
    /// While a window is open this happens by itself, in the background.
    void reload_shaders();
    /// An empty scene.
    [[nodiscard]] Scene create_scene() const;
    /// As `load_scene`, for a model that has been read.
    [[nodiscard]] Scene create_scene(const Model& model) const;
    /// Compresses the scene's large textures into the cache folder, which its first frame would otherwise wait for.
    /// Nothing else may use the scene meanwhile. `on_progress` is called from any thread, but one at a time,
    /// and may throw to stop the work. Opens the device if need be.
    void prepare_textures(const Scene& scene, const std::function<void(int done, int total)>& on_progress = {}) const;
    /// Compiles, on all threads, every pipeline that a frame could need with any settings and with the shaders that
    /// are loaded, so that no frame stalls for one. It opens the device if need be, and does nothing on the CPU driver,
    /// which makes its code at first use regardless.
    void prepare_pipelines();

    /// Throws `SystemError` if there is no usable device.
    [[nodiscard]] Renderer create_renderer(const RendererSettings& settings = {});
    /// Throws `SystemError` if there is no display or no usable device.
    [[nodiscard]] Window open_window(const WindowSettings& settings = {});

    /// Opens the device if need be.
    [[nodiscard]] std::string device_name();

private:
    friend detail::Access;
    std::shared_ptr<detail::EngineState> state_;
};

} // namespace gloam
