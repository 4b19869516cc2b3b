// The editor's window, and the loop of its frames.

#include <gloam/editor.h>

#include "api/window_interface.h"
#include "editor/panels/interface.h"
#include "editor/session.h"
#include "render/guides/floor_grid.h"
#include "script/play.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam {
namespace editor {
namespace {

class Editor {
public:
    Editor(Engine& engine, Session& session, const EditorSettings& settings)
        : session_(&session), title_(session.title()),
          window_(engine.open_window({.title = title_, .size = settings.size})), backdrop_(engine.create_scene()),
          interface_(session) {
        backdrop_.settings().gi.mode = GiMode::off;
        backdrop_.settings().sky.mode = SkyMode::none;
    }

    void run() {
        try {
            while (!session_->has_quit()) {
                show_frame();
                if (session_->wanted_bake) {
                    session_->bake([this] { show_frame(); });
                }
            }
        } catch (...) {
            session_->rescue(); // before the window closes, which a failed driver may not survive
            throw;
        }
    }

private:
    void show_frame() {
        const std::optional<Frame> frame = window_.next_frame();
        if (!frame) {
            session_->later([this] { session_->quit(); });
            return;
        }
        for (const std::filesystem::path& file : frame->dropped_files) {
            session_->later([this, file] { take_dropped(file); });
        }
        detail::lay_out(window_, [&] { interface_.show(frame->seconds); });
        session_->attempt([&] { advance(*frame); });
        window_.set_mouse_captured(session_->game && !session_->dialog && script::wants_mouse(*session_->game));
        if (std::string title = session_->title(); title != title_) {
            window_.set_title(title_ = std::move(title));
        }
        draw();
    }

    void take_dropped(const std::filesystem::path& file) {
        if (!session_->game && !session_->dialog && !session_->is_dragging()) {
            const Thing thing = import_file(session_->bench(), file);
            if (thing.record.is_object()) {
                place_thing(session_->bench(), thing, session_->spot_under(session_->view_size / 2.0));
            }
            session_->journal().add(Severity::note, thing.reference + " is in the project");
        }
    }

    void advance(const Frame& frame) {
        if (!session_->game) {
            played_input_ = {};
            is_playing_ = false;
            session_->bench().stage().scene().update(session_->dialog ? 0 : frame.seconds);
            return;
        }
        if (!std::exchange(is_playing_, true)) {
            Engine(session_->engine()).prepare_pipelines();
        }
        const bool escapes = frame.input.pressed(Button::escape) && !script::takes_escape(*session_->game);
        // An error ends the game.
        Game game = *std::exchange(session_->game, {});
        game.update({frame.seconds, interface_.picture().size, within_picture(frame.input)});
        if (!game.has_ended() && (!escapes || window_.mouse_captured())) {
            session_->game = std::move(game);
        }
    }

    /// The same, with the cursor counted from the picture's corner.
    const Input& within_picture(const Input& input) {
        played_input_.begin_frame();
        for (std::size_t index = 0; index < choice_names(Button{}).size(); ++index) {
            const auto button = static_cast<Button>(index);
            if (input.released(button)) {
                played_input_.release(button);
            }
            if (input.pressed(button)) {
                played_input_.press(button);
            }
            if (!input.held(button)) {
                played_input_.release(button);
            }
        }
        for (std::size_t index = 0; index < choice_names(Axis{}).size(); ++index) {
            played_input_.move_axis(static_cast<Axis>(index), input.axis(static_cast<Axis>(index)));
        }
        played_input_.move_cursor(input.cursor() - glm::dvec2(interface_.picture().corner));
        return played_input_;
    }

    [[nodiscard]] std::optional<render::FloorGrid> grid() const {
        const bool builds = session_->tool == Tool::build;
        const bool is_wanted = builds || (session_->preferences.shows_grid && session_->tool == Tool::select);
        if (session_->game || !is_wanted) {
            return std::nullopt;
        }
        const Navigator& navigator = session_->navigator;
        const glm::dvec3 apart = navigator.camera().eye - navigator.target;
        return render::FloorGrid{.height = session_->build.elevation(),
                                 .cell = builds ? session_->build.cell : 1,
                                 .reach = (4 * std::hypot(apart.x, apart.z)) + (3 * navigator.distance) + 20};
    }

    /// Settings that cannot be drawn with, such as a missing sky, must still be open to mending.
    void draw() {
        const Scene scene = session_->game ? session_->game->scene() : session_->bench().stage().scene();
        const Camera camera = session_->game ? session_->game->camera() : session_->navigator.camera();
        detail::place_picture(window_, interface_.picture(), grid());
        try {
            window_.draw(scene, camera);
            refusal_.clear();
        } catch (const SystemError&) {
            throw;
        } catch (const Error& error) {
            if (std::exchange(refusal_, error.what()) != error.what()) {
                session_->journal().add(Severity::error, "the level cannot be drawn: " + refusal_);
            }
            window_.draw(backdrop_, session_->navigator.camera());
        }
    }

    Session* session_;
    std::string title_;
    Window window_;
    Scene backdrop_;
    Interface interface_;
    Input played_input_;
    bool is_playing_ = false;
    std::string refusal_;
};

} // namespace
} // namespace editor

void edit_level(const std::filesystem::path& level, const EditorSettings& settings) {
    editor::Journal journal;
    EngineSettings engine_settings = settings.engine;
    engine_settings.on_message = [&](Severity severity, std::string_view text) {
        journal.add(severity, text);
        if (settings.engine.on_message) {
            settings.engine.on_message(severity, text);
        }
    };
    Engine engine(engine_settings);
    const std::jthread painter = editor::BuildTool::paint_ahead(engine);
    editor::Session session(engine, level, journal, settings.adjust);
    session.preferences = editor::load_preferences(editor::preferences_file());
    editor::Editor(engine, session, settings).run();
    session.attempt([&] { editor::save_preferences(editor::preferences_file(), session.preferences); });
}

} // namespace gloam
