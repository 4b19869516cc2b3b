#include <gloam/locomotion.h>

#include "animation/gait.h"
#include "animation/names.h"
#include "api/figure.h"
#include "api/scene_physics.h"
#include "scene/mesh_state.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace gloam {
namespace {

/// Moving slower than this, in m/s, a figure has time to absorb a landing.
constexpr float shuffle_speed = 0.5F;

enum class Role { none, idle, walk, jog, run, sprint, strafe, jump, fall, land };

/// What a clip's name says of it.
struct Purpose {
    Role role = Role::none;
    int ahead = 0;
    int left = 0;

    auto operator<=>(const Purpose&) const = default;
};

class Words {
public:
    explicit Words(const std::string& name) : words_(animation::words_of(name)) {}

    [[nodiscard]] bool has(std::initializer_list<std::string_view> stems) const {
        return std::ranges::find_first_of(words_, stems, [](const std::string& word, std::string_view stem) {
                   return stem.size() > 2 ? word.starts_with(stem) : word == stem;
               }) != words_.end();
    }

private:
    std::vector<std::string> words_;
};

Role role_of(const Words& words) {
    if (words.has({"crouch", "turn", "attack", "death", "dying", "swim", "climb", "stop", "to"})) {
        return Role::none;
    }
    if (words.has({"land"})) {
        return Role::land;
    }
    if (words.has({"fall"}) || (words.has({"jump"}) && words.has({"idle", "loop", "air"}))) {
        return Role::fall;
    }
    if (words.has({"jump"})) {
        return Role::jump;
    }
    constexpr std::array<std::pair<std::string_view, Role>, 7> on_the_ground{{{"sprint", Role::sprint},
                                                                              {"run", Role::run},
                                                                              {"jog", Role::jog},
                                                                              {"walk", Role::walk},
                                                                              {"straf", Role::strafe},
                                                                              {"idle", Role::idle},
                                                                              {"stand", Role::idle}}};
    for (const auto& [stem, role] : on_the_ground) {
        if (words.has({stem}) && !words.has({"start"})) {
            return role;
        }
    }
    return Role::none;
}

/// Of several clips for one purpose, that with the plainest name. For a jump, one that only takes off is better.
std::map<Purpose, std::string> choose_clips(const std::vector<Clip>& clips) {
    const auto rank = [](const std::string& name) { return std::pair(!Words(name).has({"start", "up"}), name.size()); };
    std::map<Purpose, std::string> chosen;
    for (const Clip& clip : clips) {
        const Words words(clip.name());
        Purpose purpose{role_of(words)};
        if (purpose.role >= Role::walk && purpose.role <= Role::strafe) {
            purpose.left = (words.has({"left", "l"}) ? 1 : 0) - (words.has({"right", "r"}) ? 1 : 0);
            purpose.ahead = words.has({"forward", "fwd"}) || purpose.left == 0 ? 1 : 0;
            purpose.ahead = words.has({"back", "bwd"}) ? -1 : purpose.ahead;
        }
        std::string& best = chosen.try_emplace(purpose, clip.name()).first->second;
        const bool is_better =
            purpose.role == Role::jump ? rank(clip.name()) < rank(best) : clip.name().size() < best.size();
        best = is_better ? clip.name() : best;
    }
    return chosen;
}

void add_gait(Locomotion& locomotion, const animation::GaitMeter& meter, const std::string& clip) {
    // Gaits that go nearly the same way are meant to go the same way.
    constexpr float compass_point = 15;
    animation::Gait gait = meter.measure(clip);
    gait.place.x = std::round(gait.place.x / compass_point) * compass_point;
    locomotion.ground.push_back(gait.place);
    for (const float time : gait.footfalls) {
        locomotion.events.push_back({clip, "footstep", time});
    }
    if (locomotion.root_bone.empty()) {
        locomotion.root_bone = meter.traveller(clip);
    }
}

/// For a figure whose feet cannot be measured.
BlendClip guess_gait(const Purpose& purpose, const std::string& clip) {
    const std::map<Role, float> speeds{
        {Role::walk, 1.4F}, {Role::jog, 3.0F}, {Role::run, 5.0F}, {Role::sprint, 7.0F}, {Role::strafe, 2.0F}};
    return {clip, static_cast<float>(glm::degrees(std::atan2(purpose.left, purpose.ahead))), speeds.at(purpose.role)};
}

/// The way that it walks, about +Y from +Z, to the nearest quarter turn. In radians.
float front_of(const Entity& figure) {
    const std::vector<BlendClip> gaits = Locomotion::of(figure).ground;
    for (const auto& [purpose, clip] : choose_clips(figure.clips())) {
        if (purpose.ahead == 1 && purpose.left == 0) {
            return glm::radians(90 * std::round(std::ranges::find(gaits, clip, &BlendClip::clip)->x / 90));
        }
    }
    return 0;
}

/// Of the meshes below it, in its own space.
Bounds bounds_of(const detail::Figure& figure) {
    detail::World& world = figure.scene->world;
    const glm::dmat4 to_figure = glm::inverse(world.world_matrix(figure.id));
    Bounds bounds;
    for (const detail::EntityId id : animation::descendants(world, figure.id)) {
        const auto* instance = world.find<MeshInstance>(id);
        if (instance == nullptr || !instance->mesh) {
            continue;
        }
        const detail::SkinBinding* skin = world.find_skin(id);
        const std::vector<Bounds>& boxes = detail::Access::state(instance->mesh)->joint_bounds;
        if (skin == nullptr || boxes.empty()) {
            bounds.include(instance->mesh.bounds().transformed(to_figure * world.world_matrix(id)));
        }
        for (std::size_t joint = 0; skin != nullptr && joint < boxes.size(); ++joint) {
            bounds.include(boxes[joint].transformed(to_figure * world.world_matrix(skin->joints[joint]) *
                                                    glm::dmat4(skin->inverse_bind_matrices[joint])));
        }
    }
    return bounds;
}

void add_air_states(const Locomotion& clips, AnimationLayer& layer) {
    const bool has_fall = !clips.fall.clip.empty();
    const BlendClip& jump = clips.jump.clip.empty() ? clips.fall : clips.jump;
    BlendClip fall = has_fall ? clips.fall : jump;
    if (!has_fall) {
        // The middle of a whole jump is a pose in the air.
        fall.rate = 0;
        fall.offset = std::lerp(jump.offset, 1.0F, 0.4F);
    }
    layer.states.push_back({.name = "jump", .clips = {jump}, .loops = clips.jump.clip.empty()});
    layer.states.push_back({.name = "fall", .clips = {fall}});

    const TransitionCondition grounded{"grounded"};
    const TransitionCondition in_the_air{"grounded", Comparison::equal};
    const TransitionCondition still{"speed", Comparison::below, shuffle_speed};
    std::vector<AnimationTransition>& ways = layer.transitions;
    ways.push_back({.to = "jump", .when = {{"jumping"}, {"rise", Comparison::above}}, .fade = 0.08F});
    // A moment off the ground, as over a bump, is no fall.
    ways.push_back({.to = "fall",
                    .when = {in_the_air, {"rise", Comparison::below}, {"air_seconds", Comparison::above, 0.15F}},
                    .fade = 0.25F});
    for (const char* from : {"jump", "fall"}) {
        if (!clips.land.clip.empty()) {
            ways.push_back({.from = from, .to = "land", .when = {grounded, still}, .fade = 0.06F});
        }
        ways.push_back({.from = from, .to = "ground", .when = {grounded}, .fade = 0.12F});
    }
    if (!clips.land.clip.empty()) {
        layer.states.push_back({.name = "land", .clips = {clips.land}, .loops = false});
        ways.push_back({.from = "land", .to = "ground", .when = {{"speed", Comparison::above, shuffle_speed}}});
        ways.push_back({.from = "land", .to = "ground", .after = 0.8F});
    }
}

} // namespace

Locomotion Locomotion::of(const Entity& figure) {
    const detail::Figure live(figure);
    const auto meter = [&] { return animation::GaitMeter(live.scene->world, live.scene->animator, live.id); };
    const bool has_feet = animation::find_feet(live.scene->world, live.id).size() >= 2;
    Locomotion found;
    for (const auto& [purpose, clip] : choose_clips(figure.clips())) {
        if (purpose.role == Role::idle) {
            found.ground.push_back({.clip = clip, .synced = false});
        } else if (purpose.role == Role::jump) {
            found.jump = {.clip = clip, .offset = has_feet ? meter().wind_up(clip) : 0};
        } else if (purpose.role == Role::fall) {
            found.fall = {clip};
        } else if (purpose.role == Role::land) {
            found.land = {clip};
        } else if (purpose.role != Role::none && has_feet) {
            add_gait(found, meter(), clip);
        } else if (purpose.role != Role::none) {
            found.ground.push_back(guess_gait(purpose, clip));
        }
    }
    if (found.ground.empty()) {
        throw animation::unknown_name("clip with a name like", "idle', 'walk' or 'run", figure.clips(), &Clip::name);
    }
    return found;
}

AnimationGraph Locomotion::graph() const {
    AnimationLayer layer{.name = "body",
                         .states = {{.name = "ground",
                                     .clips = ground,
                                     .x = "direction",
                                     .y = "speed",
                                     .axes = BlendAxes::direction_speed,
                                     .smoothing = 0.06F,
                                     .max_pace = 2}}};
    if (!jump.clip.empty() || !fall.clip.empty()) {
        add_air_states(*this, layer);
    }
    return {.layers = {layer},
            .parameters =
                {{"direction", 0}, {"speed", 0}, {"rise", 0}, {"grounded", 1}, {"jumping", 0}, {"air_seconds", 0}},
            .events = events,
            .root_bone = root_bone,
            .moves_entity = false,
            .follows_character = true};
}

void set_up_character(Entity figure, const Character& character) {
    const detail::Figure live(figure);
    const float front = front_of(figure);
    figure.set(character);
    figure.remove<AnimationGraph>();
    figure.set_transform({figure.transform().position, figure.transform().rotation});
    const Bounds bounds = bounds_of(live);
    const bool has_height = bounds.size().y > 0;
    const double scale = has_height ? character.height / bounds.size().y : 1;

    // Clips overwrite the transforms of the model's own nodes, so these go on a new one.
    const std::vector<Entity> parts = figure.children();
    Entity fit = detail::make_entity(
        live.scene, live.scene->world.create({.position = {0, has_height ? -scale * bounds.min.y : 0, 0},
                                              .rotation = glm::angleAxis(-front, glm::vec3(0, 1, 0)),
                                              .scale = glm::vec3(static_cast<float>(scale))}));
    fit.set_parent(figure);
    for (Entity part : parts) {
        part.set_parent(fit);
    }
    figure.set(Locomotion::of(figure).graph());
}

BlendClip measure_gait(const Entity& figure, std::string_view clip) {
    const detail::Figure live(figure);
    return animation::GaitMeter(live.scene->world, live.scene->animator, live.id).measure(std::string(clip)).place;
}

} // namespace gloam
