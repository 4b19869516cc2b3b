#pragma once

#include "io/input.h"

namespace gloam::io {

/// A TrueType file as it may be handed to a rasteriser that trusts it. Throws `Error` with the cause.
Bytes checked_font(Bytes bytes);

} // namespace gloam::io
