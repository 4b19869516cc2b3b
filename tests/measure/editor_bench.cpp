// editor_bench [ENTITIES]: prints the milliseconds of CPU time that the editor takes to open a large level, and in the
// slowest frame of each thing that a user does in it. Drawing the scene is left out.

#include "editor/unseen_user.h"
#include "support/scratch_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <string>

namespace gloam::test {
namespace {

double milliseconds_in(clockid_t clock, const std::function<void()>& work) {
    timespec start{};
    timespec end{};
    clock_gettime(clock, &start);
    work();
    clock_gettime(clock, &end);
    return (1e3 * static_cast<double>(end.tv_sec - start.tv_sec)) +
           (1e-6 * static_cast<double>(end.tv_nsec - start.tv_nsec));
}

/// A square of boxes 2 m apart, with a lamp in every tenth place.
std::string large_level(int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    std::string text = R"({"format": "gloam level", "version": 1, "entities": [)";
    for (int index = 0; index < count; ++index) {
        text += fmt::format(R"({}{{"name": "Thing {}", "position": [{}, 0.5, {}], {}}})", index > 0 ? "," : "", index,
                            2 * ((index % side) - (side / 2)), 2 * ((index / side) - (side / 2)),
                            index % 10 == 9 ? R"("point_light": {"range": 3})" : R"("mesh": {"shape": "box"})");
    }
    return text + "]}";
}

void measure(int count) {
    const ScratchFolder folder;
    folder.write("main.gloam", large_level(count));
    editor::Journal journal;
    std::optional<editor::Session> session;
    clockid_t clock = CLOCK_PROCESS_CPUTIME_ID;
    // The editor does this on another thread, as it starts.
    const double painting = milliseconds_in(clock, [] { editor::BuildTool::paint_ahead(Engine()).join(); });
    const double open = milliseconds_in(clock, [&] { session.emplace(Engine(), folder / "main.gloam", journal); });
    fmt::print(R"({{"entities": {}, "open": {:.0f}, "painting_materials": {:.0f})", count, open, painting);

    session->navigator = {.distance = 40};
    UnseenUser user(*session);
    double slowest = 0;
    user.around_frame = [&](const std::function<void()>& frame) {
        slowest = std::max(slowest, milliseconds_in(clock, [&] {
                               frame();
                               session->bench().stage().scene().update(1.0 / 60);
                           }));
    };
    const auto time = [&](const char* name, const std::function<void()>& act) {
        session->rescue(); // An autosave waits for a pause, and is timed by itself.
        slowest = 0;
        const std::uint64_t revision = session->bench().level().revision();
        act();
        fmt::print(R"(, "{}": {{"ms": {:.1f}, "selected": {}, "edits": {}}})", name, slowest,
                   session->bench().selection().ids().size(), session->bench().level().revision() - revision);
    };
    const auto at = [&](const glm::dvec3& point) { return user.in_window(session->view().project(point).value()); };
    user.wait();
    time("idle", [&] { user.wait(); });
    time("orbit", [&] { user.drag({700, 400}, {720, 410}, ImGuiMouseButton_Middle); });
    time("click", [&] { user.click(at({2, 0.5, 2})); });
    time("gizmo", [&] { user.drag(at({2, 0.5, 2}), at({3, 1.5, 2})); });
    time("duplicate", [&] { user.tap(ImGuiMod_Ctrl | ImGuiKey_D); });
    time("delete", [&] { user.tap(ImGuiKey_Delete); });
    time("undo", [&] { user.tap(ImGuiMod_Ctrl | ImGuiKey_Z); });
    time("box_selection", [&] { user.drag(at({-5, 0, -5}), at({9, 0, 5})); });
    const auto move_selection = [&] {
        user.tap(ImGuiKey_G);
        user.type("1");
        user.tap(ImGuiKey_Enter);
    };
    time("move_those", move_selection);
    time("build_a_room", [&] {
        user.tap(ImGuiKey_B);
        user.drag(at({-7, 0, -7}), at({-1, 0, -1}));
    });
    user.tap(ImGuiKey_W);
    time("add_a_lamp", [&] {
        user.tap(ImGuiMod_Shift | ImGuiKey_A);
        user.type("lamp");
        user.tap(ImGuiKey_Enter);
    });
    time("drag_a_number", [&] { user.drag({1260, 160}, {1300, 160}); });
    time("time_of_day", [&] { user.drag({1290, 19}, {1320, 19}); });
    time("add_a_terrain", [&] {
        session->later([&] { editor::place_thing(session->bench(), editor::thing_of_kind("terrain"), {}); });
        user.wait();
    });
    user.tap(ImGuiKey_V);
    for (const auto& [name, key] : {std::pair("sculpt", ImGuiKey_1), {"paint", ImGuiKey_5}, {"grass", ImGuiKey_6}}) {
        user.tap(key);
        time(name, [&] { user.drag(at({4, 0, 4}), at({12, 0, 4})); });
    }
    user.tap(ImGuiKey_W);
    time("frame_all", [&] { user.tap(ImGuiKey_Home); });
    time("box_selection_of_all", [&] { user.drag(user.in_window({60, 10}), {1090, 660}); });
    time("select_all", [&] { user.tap(ImGuiMod_Ctrl | ImGuiKey_A); });
    const editor::Selection all = session->bench().selection();
    for (const char* where : {"", "_in_a_group"}) {
        for (int some = 1000; some <= count; some *= 10) {
            session->bench().select(editor::Selection(all.sample(static_cast<std::size_t>(some))));
            user.wait();
            time(fmt::format("move_{}{}", some, where).c_str(), move_selection);
            time(fmt::format("delete_{}{}", some, where).c_str(), [&] { user.tap(ImGuiKey_Delete); });
            time(fmt::format("undo_{}{}", some, where).c_str(), [&] { user.tap(ImGuiMod_Ctrl | ImGuiKey_Z); });
        }
        session->bench().select(all);
        time(fmt::format("group{}", where).c_str(), [&] { user.tap(ImGuiMod_Ctrl | ImGuiKey_G); });
    }
    user.tap(ImGuiMod_Ctrl | ImGuiKey_F);
    time("search", [&] { user.type("thing"); });
    // Only the thread that holds up the frames counts here.
    clock = CLOCK_THREAD_CPUTIME_ID;
    time("autosave", [&] {
        session->bench().level().set(1, editor::Place("/name"), "First");
        for (int frame = 0; frame < 400 || session->bench().level().autosaver().is_busy(); ++frame) {
            user.wait();
        }
    });
    fmt::print("}}\n");
}

} // namespace
} // namespace gloam::test

int main(int argc, char** argv) try {
    gloam::test::measure(argc > 1 ? std::stoi(argv[1]) : 100'000);
} catch (const std::exception& error) {
    gloam::print_message(gloam::Severity::error, error.what());
    return 1;
}
