#include "script/playthrough.h"

#include "api/scene_physics.h"
#include "core/files.h"
#include "io/project.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::detail {
namespace {

using level::Json;

constexpr double seconds_between_flushes = 1;
/// Physics takes a frame that ends within this share of a step from a step's end to end with it.
constexpr double rounding = 1e-6;
constexpr double most_steps = 1e7;

/// Unset if a scale of 0 has left it no direction.
std::optional<Camera> camera_at(const Entity& entity) {
    const glm::dmat4 matrix = entity.world_matrix();
    if (!std::isnormal(glm::length(matrix[1]) * glm::length(matrix[2]))) {
        return std::nullopt;
    }
    return Camera{.eye = matrix[3],
                  .target = matrix[3] - glm::normalize(matrix[2]),
                  .up = glm::normalize(matrix[1]),
                  .lens = entity.get<Lens>().value_or(Lens{})};
}

/// A project's `main.gloam` names the game, whichever level it starts in.
script::Identity identify(const level::Assets& assets, const level::Source& first) {
    const std::filesystem::path main = assets.folder() / "main.gloam";
    const bool is_pack = !io::project_of(main)->is_plain_folder();
    const std::filesystem::path project = is_pack ? assets.folder().stem() : assets.folder().filename();
    const auto in = [&](const level::Source& source) {
        const bool is_main = source.path == main;
        return io::at_place(display(source.path), [&] {
            return script::identity_in(source.document.header(), display(is_main ? project : source.path.stem()));
        });
    };
    return first.path != main && io::status_of(main).exists ? in(level::read_source(main)) : in(first);
}

} // namespace

Playthrough::Playthrough(std::unique_ptr<level::Stage> first, GameSettings settings)
    : settings_(std::move(settings)), assets_(first->shared_assets()), first_source_(first->scope().shared_source()),
      identity(identify(*assets_, *first_source_)), media(*assets_), soundtrack(settings_.audio, media) {
    if (!settings_.stores_folder.empty()) {
        store = script::Store(settings_.stores_folder / identity.name,
                              [this](const std::string& text) { assets_->warn(text); });
    }
    Actions actions = Actions::standard();
    script::Menus::bind_actions(actions);
    enter(std::move(first), std::move(actions));
    apply_options();
}

Playthrough::~Playthrough() {
    store.flush();
}

void Playthrough::enter(std::unique_ptr<level::Stage> stage, Actions actions) {
    menus.clear();
    glides = {};
    soundtrack.end_level();
    has_paused = watches_pause = false;
    soundtrack.audio.set_paused(false);
    level_ = std::make_unique<GameState>(*this, std::move(stage), std::move(actions));
    own_quality_ = level_->scene.settings().quality;
    choose_quality();
}

void Playthrough::update(const Frame& frame) {
    if (level_->has_ended) {
        return;
    }
    if (!std::isfinite(frame.seconds) || frame.seconds < 0 ||
        frame.seconds * level_->scene.settings().physics.steps_per_second > most_steps) {
        throw Error(
            fmt::format("seconds: must be at least 0, and at most {:g} steps, not {}", most_steps, frame.seconds));
    }
    aspect_ = frame.size == Frame().size ? aspect_ : static_cast<double>(frame.size.width) / frame.size.height;
    has_escaped_ = menus.top() == nullptr &&
                   (frame.input.pressed(Button::escape) || (has_escaped_ && !frame.input.pressed(Button::mouse_left)));
    glides.hide();
    level_->begin_frame(frame.seconds);
    menus.point(level_->actions(), frame);
    level_->actions().update(frame.input);
    double left = frame.seconds;
    do {
        left -= advance(left);
    } while (left > 0 && !level_->has_ended);
    glides.show(1 - (std::max(level_->step_end - level_->scene.time(), 0.0) *
                     level_->scene.settings().physics.steps_per_second));

    soundtrack.audio.set_paused(is_paused());
    soundtrack.audio.set_listener(camera());
    soundtrack.audio.update(0);
    unflushed_seconds_ += frame.seconds;
    if (unflushed_seconds_ >= seconds_between_flushes || level_->has_ended) {
        unflushed_seconds_ = 0;
        store.flush();
    }
    if (!level_->actions().is_replaying()) {
        for (const std::string& action : std::exchange(unbound_actions, {})) {
            assets_->warn("the replay has the action " + io::excerpt(action) + ", which no script has bound");
        }
    }
}

double Playthrough::advance(double seconds) {
    const double step_seconds = 1.0 / level_->scene.settings().physics.steps_per_second;
    const double margin = rounding * step_seconds;
    const double lead = std::max(level_->step_end - level_->scene.time(), 0.0);
    const auto update_scene = [this](double slice) {
        menus.share(level_->actions());
        level_->scene.update(slice);
        return slice;
    };
    if (aside_seconds_ > margin) {
        const double slice = std::min(seconds, aside_seconds_);
        aside_seconds_ -= slice;
        update_scene(0);
        return slice;
    }
    if (!is_paused() && !next_) {
        const double room = lead + step_seconds;
        return update_scene(seconds < room + (margin / 2) ? seconds : room);
    }
    if (lead > margin || seconds <= margin) {
        // The scene catches up with its last step, and begins no other.
        update_scene(std::min(seconds, lead));
        return seconds <= margin ? seconds : std::min(seconds, lead);
    }
    aside_seconds_ = step_seconds;
    step_aside(step_seconds);
    return 0;
}

void Playthrough::step_aside(double seconds) {
    menus.share(level_->actions());
    level_->actions().step(seconds);
    if (!next_) {
        step(seconds);
        if (level_->behaviours) {
            level_->behaviours->step_paused(seconds);
        }
        level_->replant();
        return;
    }
    Destination next = *std::exchange(next_, std::nullopt);
    auto stage = std::make_unique<level::Stage>(assets_, next.source, level::StageUse::playing);
    carried_ = std::move(next.carried);
    enter(std::move(stage), level_->actions());
    level_->begin_frame(0);
}

void Playthrough::step(double seconds) {
    glides.begin_step(seconds);
    soundtrack.audio.set_paused(is_paused());
    soundtrack.step(seconds);
    menus.step(level_->actions(), seconds, [this](const std::string& sound, bool is_slight) {
        if (!sound.empty()) {
            soundtrack.audio.play(media.sound(sound),
                                  {.volume = is_slight ? 0.35F : 1, .pitch = is_slight ? 1.4F : 1, .pauses = false});
        }
    });
}

void Playthrough::draw(const script::Canvas& canvas) const {
    if (canvas.size().x >= 1 && canvas.size().y >= 1) {
        level_->hud.draw(canvas);
        if (const script::Menu* menu = menus.top()) {
            draw_menu(canvas, *menu);
        }
    }
}

Camera Playthrough::camera() const {
    if (const std::optional chosen = level_->camera ? camera_at(level_->camera) : std::nullopt) {
        return *chosen;
    }
    if (level_->player) {
        return level_->player->camera();
    }
    if (!Access::state(level_->scene)->world.holders<Lens>().empty()) {
        return level_->scene.camera();
    }
    // Or it would follow the scene's bounds about.
    if (!level_->framing) {
        level_->framing = level_->scene.camera(aspect_);
    }
    return *level_->framing;
}

bool Playthrough::wants_mouse() const {
    return level_->player && level_->captures_mouse && !level_->has_ended && !has_escaped_ && !is_paused() &&
           menus.top() == nullptr;
}

std::shared_ptr<level::Source> Playthrough::read_level(std::string_view reference) const {
    const std::filesystem::path path = assets_->resolve(assets_->folder() / "", reference);
    return path == first_source_->path ? first_source_ : std::make_shared<level::Source>(level::read_source(path));
}

void Playthrough::go_to(std::shared_ptr<level::Source> source, Json carried) {
    next_ = Destination{std::move(source), std::move(carried)};
}

} // namespace gloam::detail
