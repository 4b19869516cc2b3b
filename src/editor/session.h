#pragma once

#include "editor/brush_tool.h"
#include "editor/build_tool.h"
#include "editor/journal.h"
#include "editor/preferences.h"
#include "editor/select_tool.h"
#include "editor/surface_view.h"
#include "editor/things.h"

#include <gloam/game.h>
#include <gloam/renderer.h>

#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gloam::editor {

enum class Tool { select, build, brush };

/// A question that must be answered before anything else is done.
struct Dialog {
    struct Answer {
        std::string label;
        std::function<void(const std::string& typed)> act{};
    };

    std::string title;
    std::string text;
    /// Enter gives the first, and Escape the last.
    std::vector<Answer> answers;
    std::optional<std::string> typed{}; ///< Unset if there is nothing to type.
    std::optional<float> progress{};
};

/// All of the editor but its looks: the open level, the tools, the camera, and the care of the user's work.
class Session {
public:
    /// Throws `Error` for a file that is no level and has no backup.
    Session(Engine engine, const std::filesystem::path& level, Journal& journal, level::Adjust adjust = {});

    [[nodiscard]] const Engine& engine() const { return engine_; }
    [[nodiscard]] Workbench& bench() { return *bench_; }
    [[nodiscard]] Journal& journal() { return *journal_; }
    /// Rises when another level is opened, all files are read again, or a script changes.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    [[nodiscard]] const std::vector<Thing>& things() const { return things_; }
    [[nodiscard]] std::string title() const;

    /// An error goes to the journal, and ends any drag.
    void attempt(const std::function<void()>& work);
    /// Likewise, but not before `update`, so that the panels never see the level change under them.
    void later(std::function<void()> work) { waiting_.push_back(std::move(work)); }
    /// Ends a frame. `is_held` keeps the open step open, as while a slider is dragged.
    void update(double seconds, bool is_held);

    [[nodiscard]] bool is_dragging() const;
    void cancel_drag();
    void use(Tool next);
    /// On the nearest surface, or else on the storey's floor, or else ahead.
    [[nodiscard]] Hit spot_under(const glm::dvec2& pixel);
    [[nodiscard]] View view() const { return {navigator.camera(), view_size}; }
    void frame(const Bounds& box);

    /// False, with a dialog that says why, if it could not.
    bool save();
    /// Saves to a new file beside the level, and opens that. The old file stays as it was last saved.
    void save_as(const std::string& name);
    /// Does that once unsaved changes have been saved or given up.
    void leave(const std::function<void()>& then);
    void quit();
    [[nodiscard]] bool has_quit() const { return has_quit_; }
    void open(const std::filesystem::path& level);
    /// It takes the place of the level, as unsaved changes.
    void restore(const std::filesystem::path& backup);
    void reload_assets();
    /// Writes the autosave now, if there are changes that it lacks.
    void rescue();
    /// Waits for one that is being written, and reports it if it has failed.
    void finish_autosave();
    void answer(std::size_t index);

    void play();
    void stop() { game.reset(); }
    /// Makes the wanted bake. `on_progress` may draw frames meanwhile.
    void bake(const std::function<void()>& on_progress);

    Preferences preferences;
    Navigator navigator;
    glm::dvec2 view_size{1280, 720};
    Tool tool = Tool::select;
    SelectTool select;
    BuildTool build;
    BrushTool brush;
    std::optional<Dialog> dialog;
    std::optional<Game> game;
    std::optional<BakeSettings> wanted_bake;

private:
    void take(const std::filesystem::path& level, const std::optional<std::string>& recovered);
    void offer_recovery();
    /// False, with a dialog, if something else has changed the level's file.
    bool check_file();
    void start_autosave();
    void keep_safe(double seconds, bool is_busy);
    [[nodiscard]] bool is_stale(const std::filesystem::path& file, const Stamps& old) const;
    void follow_files(double seconds, bool is_busy);
    void show_surface();

    Engine engine_;
    Journal* journal_;
    level::Adjust adjust_;
    std::unique_ptr<Workbench> bench_;
    SurfaceView surface_;
    std::uint64_t generation_ = 0;
    std::vector<std::function<void()>> waiting_;
    bool has_quit_ = false;
    bool may_recover_ = false; ///< The autosave is still an earlier run's.

    std::uint64_t seen_revision_ = 0;
    std::optional<std::uint64_t> autosaved_revision_; ///< Unset after a failure.
    double quiet_seconds_ = 0;                        ///< Since the last edit.
    double unsaved_seconds_ = 0;                      ///< Since the first edit that the autosave lacks.
    bool has_autosave_failed_ = false;

    Stamps files_;
    std::future<Stamps> scan_;
    double seconds_since_scan_ = 0;
    bool has_stale_assets_ = false;
    std::vector<Thing> things_;
    Json listed_materials_;
};

} // namespace gloam::editor
