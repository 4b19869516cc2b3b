#pragma once

// The program's commands, one source file each. They return the exit status or throw.

#include "camera_options.h"
#include "monitor.h"
#include "scene_options.h"

#include <gloam/editor.h>
#include <gloam/export.h>
#include <gloam/renderer.h>
#include <gloam/window.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gloam::cli {

struct ViewOptions {
    EngineOptions engine{};
    SceneOptions scene{};
    std::optional<std::string> animation{};
    CameraOptions camera{};
    Size size = WindowSettings().size;
};
int run(const ViewOptions& options);

struct RenderOptions {
    EngineOptions engine{};
    SceneOptions scene{};
    std::optional<std::string> animation{};
    CameraOptions camera{};
    std::filesystem::path output{};
    std::optional<std::filesystem::path> stats{};
    Size size = RendererSettings().size;
    int frames = StillSettings().frames;
    double time = 0;
    std::optional<double> duration{};
    double fps = 30;
    std::chrono::steady_clock::time_point program_start = std::chrono::steady_clock::now();
};
int run(const RenderOptions& options);

struct BakeOptions {
    EngineOptions engine{};
    SceneOptions scene{};
    std::filesystem::path output{};
    std::optional<float> spacing{};
};
int run(const BakeOptions& options);

struct NewOptions {
    std::filesystem::path folder{};
};
int run(const NewOptions& options);

struct EditOptions {
    EngineOptions engine{};
    std::filesystem::path level = ".";
    std::vector<Assignment> settings{};
    Size size = EditorSettings().size;
};
int run(const EditOptions& options);

struct PlayOptions {
    EngineOptions engine{};
    std::filesystem::path level{};
    std::vector<Assignment> settings{};
    Size size = WindowSettings().size;
    bool headless = false;
    std::optional<int> frames{};
    double fps = 60;
    std::optional<std::filesystem::path> output{};
    std::optional<std::filesystem::path> replay{};
    std::optional<std::filesystem::path> record{};
};
int run(const PlayOptions& options);

struct ExportOptions {
    EngineOptions engine{};
    std::filesystem::path project{};
    std::filesystem::path output{};
    ExportSettings settings{};
    bool lists_files = false;
};
int run(const ExportOptions& options);

struct InfoOptions {
    EngineOptions engine{};
    SceneOptions scene{};
    bool json = false;
};
int run(const InfoOptions& options);

struct CompareOptions {
    std::filesystem::path reference{};
    std::filesystem::path image{};
    std::optional<std::filesystem::path> relative_to{};
    std::optional<double> max{};
    std::optional<std::filesystem::path> output{};
};
int run(const CompareOptions& options);

struct BenchOptions {
    EngineOptions engine{};
    std::string name{};
    std::optional<int> count{};
    std::optional<std::filesystem::path> model{};
    std::optional<std::filesystem::path> replay{};
    std::vector<Assignment> settings{};
    Size size{1920, 1080};
    std::optional<int> frames{};
    std::optional<int> warm_up{};
    std::optional<std::filesystem::path> output{};
};
int run(const BenchOptions& options);

struct SettingsOptions {};
int run(const SettingsOptions& options);

struct ComponentsOptions {};
int run(const ComponentsOptions& options);

} // namespace gloam::cli
