#pragma once

// The ready-made effects' pictures. Each is painted from formulas on first use, and plays once in a particle's life.

#include <gloam/particles.h>

namespace gloam::detail {

/// A white billow that frays, with its normals.
const FlipBook& smoke_book();
/// A thin white veil, with its normals.
const FlipBook& dust_book();
/// An upright tongue of flame that tears apart.
const FlipBook& flame_book();
/// A glowing billow that grows a crust of soot.
const FlipBook& fireball_book();

} // namespace gloam::detail
