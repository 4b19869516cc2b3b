#include "editor/surface_view.h"

#include "editor/session.h"

#include <algorithm>
#include <ranges>

namespace gloam::editor {
namespace {

/// So that a large level fills in over some frames.
constexpr int new_pieces_per_frame = 12;
/// In radii of the walker, as a smaller one has smaller pieces.
constexpr double reach = 250;

} // namespace

void SurfaceView::update(Session& session) {
    Workbench& bench = session.bench();
    const Scene scene = bench.stage().scene();
    // A bake would take it for a part of the level.
    const bool is_wanted = session.preferences.shows_navigation && !session.game && !session.wants_bake;
    if (std::exchange(generation_, session.generation()) != generation_ || !is_wanted) {
        show(scene, {});
        return;
    }
    const Entity selected = bench.entity(bench.selection().active());
    const Character walker = selected ? selected.get<Character>().value_or(Character{}) : Character{};
    const Navigation navigation(scene);
    const double radius = reach * scene.settings().navigation.cell_size.value_or(walker.radius / 3) * 3;
    show(scene, navigation.pieces(session.navigator.target, radius, new_pieces_per_frame, walker));
}

void SurfaceView::show(Scene scene, const std::vector<NavigationPiece>& pieces) {
    auto old = std::exchange(shown_, {});
    for (const NavigationPiece& piece : pieces) {
        const std::pair key(piece.position.x, piece.position.z);
        const auto known = old.find(key);
        if (known != old.end() && known->second && known->second.get<MeshInstance>()->mesh == piece.mesh) {
            shown_.insert(old.extract(known));
        } else {
            shown_[key] = scene.add(MeshInstance{piece.mesh, material_, false}, {.position = piece.position});
        }
    }
    for (Entity& entity : old | std::views::values) {
        if (entity) {
            entity.destroy();
        }
    }
}

} // namespace gloam::editor
