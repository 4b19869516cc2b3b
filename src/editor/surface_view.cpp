#include "editor/surface_view.h"

#include <ranges>

namespace gloam::editor {
namespace {

/// So that a large level fills in over some frames.
constexpr int new_pieces_per_frame = 4;
/// A finer surface has smaller pieces, so this bounds their number.
constexpr double reach_in_cells = 500;

} // namespace

void SurfaceView::show(Workbench& bench, const glm::dvec3& around) {
    Scene scene = bench.stage().scene();
    const Entity selected = bench.entity(bench.selection().active());
    const Character walker = selected ? selected.get<Character>().value_or(Character{}) : Character{};
    const Navigation navigation(scene);
    const double reach = reach_in_cells * scene.settings().navigation.cell_size.value_or(walker.radius / 3);

    decltype(shown_) next;
    for (const NavigationPiece& piece : navigation.pieces(around, reach, new_pieces_per_frame, walker)) {
        const std::pair key(piece.position.x, piece.position.z);
        const auto known = shown_.find(key);
        if (known != shown_.end() && known->second && known->second.get<MeshInstance>()->mesh == piece.mesh) {
            next.insert(shown_.extract(known));
        } else {
            next[key] = scene.add(MeshInstance{piece.mesh, material_, false}, {.position = piece.position});
        }
    }
    hide();
    shown_ = std::move(next);
}

void SurfaceView::hide() {
    for (Entity& entity : shown_ | std::views::values) {
        if (entity) {
            entity.destroy();
        }
    }
    shown_.clear();
}

} // namespace gloam::editor
