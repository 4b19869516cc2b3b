#include "core/digest.h"
#include "core/synced_files.h"
#include "editor/edits.h"
#include "editor/panels/commands.h"
#include "editor/panels/icons.h"
#include "level/storage.h"
#include "script/play.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <chrono>
#include <ranges>

namespace gloam::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;
constexpr ImGuiKeyChord alt = ImGuiMod_Alt;

void ask_name(Session& session, const char* title, const char* text, std::string name,
              std::function<void(const std::string&)> act) {
    session.dialog = {title, text, {{"Create", std::move(act)}, {"Cancel"}}, std::move(name)};
}

void new_level(Session& session) {
    ask_name(session, "New level", "It will lie beside this one.", "level", [&session](const std::string& name) {
        session.leave([&session, file = new_file(session.bench(), name, ".gloam")] { session.open(file); });
    });
}

void save_as(Session& session) {
    session.dialog = {"Save as",
                      "The new level will lie beside this one, which stays as it was last saved.",
                      {{"Save", [&session](const std::string& name) { session.save_as(name); }}, {"Cancel"}},
                      display(session.bench().level().path().stem()) + " copy"};
}

void ask_to_bake(Session& session) {
    const auto bake = [&session](const std::string& typed) {
        BakeSettings settings;
        Field{"spacing", {.unit = "m", .min = 0.01, .max = 1e4}, &settings.spacing}.parse(typed);
        session.wanted_bake = settings;
    };
    session.dialog = {"Bake probes",
                      "Baked light is quick to draw, but no longer follows edits.\n\nMetres between probes:",
                      {{"Bake", bake}, {"Cancel"}},
                      "auto"};
}

void new_script(Session& session) {
    ask_name(session, "New script", "It is given to the selected entity. Write it in any text editor.", "behaviour",
             [&session](const std::string& name) {
                 const std::filesystem::path file = new_file(session.bench(), name, ".lua");
                 write_synced_file(file, bytes_in(script::starter_script()));
                 place_thing(session.bench(), import_file(session.bench(), file),
                             {.id = session.bench().selection().active(), .point = session.navigator.target});
             });
}

void new_prefab(Session& session) {
    const std::string title = title_of(*session.bench().document().find(session.bench().selection().active()));
    ask_name(session, "Save as a prefab",
             "The selection becomes a file beside the level, and a copy of that takes its place.", title,
             [&session](const std::string& name) { save_as_prefab(session.bench(), name); });
}

void pick_level(Desk& desk) {
    std::vector<Picker::Item> items;
    for (const Thing& thing : desk.session.things()) {
        if (thing.kind == level::LinkKind::prefab) {
            items.push_back({"prefab", thing.name, thing.reference, [&session = desk.session, file = thing.file] {
                                 session.leave([&session, file] { session.open(file); });
                             }});
        }
    }
    desk.picker.open("Open a level or prefab of the project", std::move(items));
}

void pick_backup(Desk& desk) {
    std::vector<Picker::Item> items;
    std::vector<std::filesystem::path> backups = level::backups_of(desk.bench().level().path());
    const std::filesystem::path discarded = level::discarded_of(desk.bench().level().path());
    if (std::error_code ignored; std::filesystem::exists(discarded, ignored)) {
        backups.insert(backups.begin(), discarded);
    }
    for (const std::filesystem::path& file : backups | std::views::reverse) {
        std::error_code ignored;
        const auto age =
            std::filesystem::file_time_type::clock::now() - std::filesystem::last_write_time(file, ignored);
        const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(age).count();
        items.push_back(
            {"prefab", display(file.filename()),
             fmt::format("{} {} h {} min ago", file == discarded ? "written" : "replaced", minutes / 60, minutes % 60),
             [&session = desk.session, file] { session.restore(file); }});
    }
    desk.picker.open("Restore a backup", std::move(items));
}

void pick_thing(Desk& desk) {
    std::vector<Picker::Item> items;
    const Hit spot = desk.session.spot_under(desk.aim());
    for (const bool is_ready_made : {true, false}) {
        for (const Thing& thing : desk.session.things()) {
            if (thing.record.is_object() && (thing.kind == level::LinkKind::entity) == is_ready_made) {
                items.push_back({icon_of(thing), thing.name, thing.doc, [&desk, thing, spot] {
                                     place_thing(desk.bench(), thing, spot);
                                     desk.session.use(Tool::select);
                                 }});
            }
        }
    }
    desk.picker.open("Add to the level", std::move(items));
}

void align_with_view(Session& session) {
    Workbench& bench = session.bench();
    bench.step("Align with the view", [&] {
        const Entity entity = bench.entity(bench.selection().active(), bench.selection().node());
        const glm::dmat4 above = entity.parent() ? entity.parent().world_matrix() : glm::dmat4(1);
        Transform placement =
            transform_of(glm::inverse(above) *
                         Transform{session.navigator.camera().eye, glm::quat(session.navigator.rotation())}.matrix());
        placement.scale = entity.transform().scale;
        set_placement(bench, bench.selection().active(), bench.selection().node(), placement);
    });
}

std::vector<Command> file_commands(Desk& desk) {
    Session& session = desk.session;
    return {
        {"File", "New level", {ctrl | ImGuiKey_N}, [&] { new_level(session); }},
        {"File", "Open", {ctrl | ImGuiKey_O}, [&] { pick_level(desk); }},
        {"File", "Save", {ctrl | ImGuiKey_S}, [&] { session.save(); }},
        {"File", "Save as", {ctrl | shift | ImGuiKey_S}, [&] { save_as(session); }},
        {"File", "Restore a backup", {}, [&] { pick_backup(desk); }},
        {"File", "-New script", {}, [&] { new_script(session); }},
        {"File", "Reload assets", {}, [&] { session.reload_assets(); }},
        {"File", "Bake probes", {}, [&] { ask_to_bake(session); }},
        {"File", "-Quit", {ctrl | ImGuiKey_Q}, [&] { session.quit(); }},
        {"Play", "Play", {ImGuiKey_F5}, [&] { session.play(); }, [&] { return !session.game; }},
        {"Play", "Stop", {ImGuiKey_F8, ImGuiKey_F5}, [&] { session.stop(); }, [&] { return session.game.has_value(); }},
    };
}

std::vector<Command> edit_commands(Desk& desk) {
    const auto any = [&] { return !desk.bench().selection().empty(); };
    const auto whole = [&desk, any] { return any() && desk.bench().selection().node().empty(); };
    const auto to_clipboard = [&] { ImGui::SetClipboardText(copy(desk.bench()).c_str()); };
    const auto grab = [&desk](Motion motion) {
        return [&desk, motion] {
            desk.session.use(Tool::select);
            desk.session.select.grab(desk.bench(), motion, desk.aim());
        };
    };
    const auto reset = [&desk](const char* key) { return [&desk, key] { reset_placement(desk.bench(), key); }; };
    const auto parent_to_active = [&desk] {
        Workbench& bench = desk.bench();
        reparent(bench, bench.selection().ids(), bench.selection().active());
    };
    bool& godot = desk.session.preferences.has_godot_keys;
    return {
        {"Edit",
         "Undo",
         {ctrl | ImGuiKey_Z},
         [&] { desk.bench().undo(); },
         [&] { return !desk.bench().level().history().undo_label().empty(); }},
        {"Edit",
         "Redo",
         {ctrl | shift | ImGuiKey_Z, ctrl | ImGuiKey_Y},
         [&] { desk.bench().redo(); },
         [&] { return !desk.bench().level().history().redo_label().empty(); }},
        {"Edit",
         "-Cut",
         {ctrl | ImGuiKey_X},
         [&desk, to_clipboard] {
             to_clipboard();
             remove(desk.bench());
         },
         whole},
        {"Edit", "Copy", {ctrl | ImGuiKey_C}, to_clipboard, whole},
        {"Edit",
         "Paste",
         {ctrl | ImGuiKey_V},
         [&] {
             const char* text = ImGui::GetClipboardText();
             paste(desk.bench(), text != nullptr ? text : "");
         }},
        {"Edit", "-Select all", {ctrl | ImGuiKey_A, ImGuiKey_A}, [&] { select_all(desk.bench()); }},
        {"Edit", "Select none", {alt | ImGuiKey_A, ImGuiKey_Escape}, [&] { desk.bench().select({}); }, any},
        {"Edit", "Find an entity", {ctrl | ImGuiKey_F}, [&] { desk.wants_search = desk.shows_panels = true; }},
        {"Edit", "-Godot's keys", {}, [&] { godot = !godot; }, {}, [&] { return godot; }},
        {"Entity", "Add", {shift | ImGuiKey_A}, [&] { pick_thing(desk); }},
        {"Entity", "Duplicate", {ctrl | ImGuiKey_D}, [&] { duplicate(desk.bench()); }, whole},
        {"Entity",
         "Duplicate and move",
         {shift | ImGuiKey_D},
         [&desk, move = grab(Motion::move)] {
             duplicate(desk.bench());
             move();
         },
         whole},
        {"Entity", "Rename", {ImGuiKey_F2}, [&] { desk.wants_rename = desk.shows_panels = true; }, whole},
        {"Entity", "Delete", {ImGuiKey_Delete, ImGuiKey_X}, [&] { remove(desk.bench()); }, any},
        {"Entity", "-Group", {ctrl | ImGuiKey_G}, [&] { group(desk.bench()); }, whole},
        {"Entity",
         "Parent to the last selected",
         {ctrl | ImGuiKey_P},
         parent_to_active,
         [&] { return desk.bench().selection().ids().size() > 1; }},
        {"Entity",
         "Clear the parent",
         {alt | ImGuiKey_P},
         [&] { reparent(desk.bench(), desk.bench().roots(), no_id); },
         whole},
        {"Entity", "Save as a prefab", {}, [&] { new_prefab(desk.session); }, whole},
        {"Entity", "-Move", {ImGuiKey_G}, grab(Motion::move), any},
        {"Entity", "Turn", {ImGuiKey_R}, grab(Motion::turn), any},
        {"Entity", "Scale", {ImGuiKey_S}, grab(Motion::scale), any},
        {"Entity",
         "Drop to the ground",
         {ImGuiKey_End, ImGuiKey_PageDown},
         [&] { drop_to_ground(desk.bench()); },
         [&desk, whole] { return whole() && desk.session.tool == Tool::select; }},
        {"Entity", "Align with the view", {ctrl | alt | ImGuiKey_M}, [&] { align_with_view(desk.session); }, any},
        {"Entity", "-Reset the position", {alt | ImGuiKey_G}, reset("position"), any},
        {"Entity", "Reset the rotation", {alt | ImGuiKey_R}, reset("rotation"), any},
        {"Entity", "Reset the scale", {alt | ImGuiKey_S}, reset("scale"), any},
    };
}

Command flag(std::string_view menu, std::string_view name, std::vector<ImGuiKeyChord> keys, bool& value) {
    return {menu, name, std::move(keys), [&value] { value = !value; }, {}, [&value] { return value; }};
}

std::vector<Command> tool_commands(Session& session) {
    const auto gizmo = [&session](std::string_view name, ImGuiKey key, std::optional<Motion> motion) {
        return Command{"Tools",
                       name,
                       {key},
                       [&session, motion] {
                           session.use(Tool::select);
                           session.select.gizmo = motion;
                       },
                       {},
                       [&session, motion] { return session.tool == Tool::select && session.select.gizmo == motion; }};
    };
    const auto tool = [&session](std::string_view name, ImGuiKey key, Tool which) {
        return Command{"Tools", name,
                       {key},   [&session, which] { session.use(which); },
                       {},      [&session, which] { return session.tool == which; }};
    };
    const auto builds = [&] { return session.tool == Tool::build; };
    const auto brushes = [&] { return session.tool == Tool::brush; };
    const auto climb = [&session](int storeys) {
        return [&session, storeys] {
            session.build.storey += storeys;
            session.navigator.target.y += storeys * session.build.height;
        };
    };
    float& radius = session.brush.brush.radius;
    return {
        gizmo("Select", ImGuiKey_Q, {}),
        gizmo("Move gizmo", ImGuiKey_W, Motion::move),
        gizmo("Turn gizmo", ImGuiKey_E, Motion::turn),
        gizmo("Scale gizmo", ImGuiKey_T, Motion::scale),
        tool("Build", ImGuiKey_B, Tool::build),
        tool("Landscape", ImGuiKey_V, Tool::brush),
        flag("Tools", "-Snap", {ImGuiKey_Y, shift | ImGuiKey_Tab}, session.select.snaps),
        flag("Tools", "Own axes", {ImGuiKey_L}, session.select.is_local),
        {"Tools", "-Storey up", {ImGuiKey_PageUp}, climb(1), builds},
        {"Tools", "Storey down", {ImGuiKey_PageDown}, climb(-1), builds},
        {"Tools", "Larger brush", {ImGuiKey_RightBracket}, [&] { radius = std::min(radius * 1.25F, 500.0F); }, brushes},
        {"Tools", "Smaller brush", {ImGuiKey_LeftBracket}, [&] { radius = std::max(radius / 1.25F, 0.1F); }, brushes},
    };
}

std::vector<Command> view_commands(Desk& desk) {
    Session& session = desk.session;
    const auto side = [&session](std::string_view name, ImGuiKeyChord key, double yaw, double pitch) {
        return Command{"View", name, {key}, [&session, yaw, pitch] {
                           session.navigator.yaw = yaw;
                           session.navigator.pitch = pitch;
                       }};
    };
    const auto frame_all = [&session] {
        const Bounds box = session.bench().catalog().bounds();
        const std::set<Id>& terrains = session.bench().catalog().terrains();
        session.frame(box.empty() ? bounds_of(session.bench(), {terrains.begin(), terrains.end()}) : box);
    };
    float& zoom = session.preferences.zoom;
    return {
        {"View",
         "Frame the selection",
         {ImGuiKey_F, ImGuiKey_KeypadDecimal},
         [&] { session.frame(bounds_of(session.bench())); },
         [&] { return !session.bench().selection().empty(); }},
        {"View", "Frame all", {ImGuiKey_Home}, frame_all},
        {"View",
         "From the level's camera",
         {ImGuiKey_Keypad0},
         [&] { session.navigator.take(session.bench().stage().scene().camera()); }},
        side("-From the front", ImGuiKey_Keypad1, 0, 0),
        side("From the back", ctrl | ImGuiKey_Keypad1, 180, 0),
        side("From the right", ImGuiKey_Keypad3, 90, 0),
        side("From the left", ctrl | ImGuiKey_Keypad3, -90, 0),
        side("From above", ImGuiKey_Keypad7, 0, -90),
        side("From below", ctrl | ImGuiKey_Keypad7, 0, 90),
        flag("View", "Parallel view", {ImGuiKey_Keypad5}, session.navigator.is_parallel),
        flag("View", "-Grid", {}, session.preferences.shows_grid),
        flag("View", "Icons", {}, session.preferences.shows_icons),
        flag("View", "Navigation surface", {ImGuiKey_N}, session.preferences.shows_navigation),
        flag("View", "Panels", {ctrl | ImGuiKey_Space}, desk.shows_panels),
        {"View", "-Larger interface", {ctrl | ImGuiKey_Equal}, [&] { zoom = std::min(zoom + 0.125F, 3.0F); }},
        {"View", "Smaller interface", {ctrl | ImGuiKey_Minus}, [&] { zoom = std::max(zoom - 0.125F, 0.5F); }},
    };
}

} // namespace

std::vector<Command> make_commands(Desk& desk) {
    std::vector<Command> all;
    for (const std::vector<Command>& part :
         {file_commands(desk), edit_commands(desk), tool_commands(desk.session), view_commands(desk)}) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

} // namespace gloam::editor
