#pragma once

// Materials for walls and floors, for meshes whose UVs are in metres.

#include <gloam/material.h>

namespace gloam::builtin {

/// Red, with deep joints that show parallax.
MaterialData brick();
/// Large, pale blocks.
MaterialData ashlar();
/// Worn flagstones.
MaterialData paving();
/// Boards that run along U.
MaterialData planks();
/// Terracotta, in courses that overlap along V.
MaterialData roof_tiles();
/// Nearly white, to be tinted.
MaterialData plaster();
/// Dark iron, with spots of rust.
MaterialData iron();
/// Grey, with a line at each metre, for blocking a level out.
MaterialData grid();
MaterialData glass();

} // namespace gloam::builtin
