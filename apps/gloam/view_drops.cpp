#include "view_drops.h"

#include "outputs.h"
#include "values.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace gloam::cli {
namespace {

/// A model is often dragged along with its buffers and textures.
const std::filesystem::path& choose_model(std::span<const std::filesystem::path> files) {
    const auto model = std::ranges::find_if(files, [](const std::filesystem::path& file) {
        constexpr std::array<std::string_view, 7> extensions{".gltf", ".glb", ".fbx", ".obj", ".dae", ".ply", ".stl"};
        return std::ranges::find(extensions, extension_of(file)) != extensions.end();
    });
    return model != files.end() ? *model : files.front();
}

} // namespace

DropLoader::DropLoader(Engine engine, std::vector<Assignment> settings)
    : engine_(std::move(engine)), settings_(std::move(settings)) {}

std::optional<NamedScene> DropLoader::update(std::span<const std::filesystem::path> dropped) {
    if (!dropped.empty()) {
        waiting_ = choose_model(dropped);
    }
    if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        try {
            return NamedScene{reading_.get(), name_};
        } catch (const Error& error) {
            report(error);
        }
    }
    if (waiting_ && !reading_.valid()) {
        name_ = path_text(waiting_->filename());
        failure_.clear();
        const SceneOptions options{.source = path_text(std::filesystem::absolute(*waiting_)), .settings = settings_};
        reading_ = std::async(std::launch::async, [engine = engine_, options] { return load_scene(engine, options); });
        waiting_.reset();
    }
    return std::nullopt;
}

void DropLoader::report(const Error& error) {
    failure_ = error.what();
    print_message(Severity::error, failure_);
}

void DropLoader::show_panel(Window& window) {
    if (reading_.valid()) {
        window.panel({.title = "Opening", .corner = Corner::top_left}, [&](Panel& panel) { panel.text(name_); });
    } else if (!failure_.empty()) {
        window.panel({.title = "Cannot open the file", .corner = Corner::top_left}, [&](Panel& panel) {
            panel.text(failure_);
            if (panel.button("Dismiss")) {
                failure_.clear();
            }
        });
    }
}

} // namespace gloam::cli
