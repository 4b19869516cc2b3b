#pragma once

#include <gloam/geometry.h>

namespace gloam::gpu {

enum class Format {
    rgba8,
    rgba8_srgb,
    bc7,
    bc7_srgb,
    rgba16f,
    r32f,
    rgba32f,
    r32ui,
    rgba32ui,
    depth,
    depth_bits, ///< Written by integer atomics and sampled as floats, which order alike when positive.
};

enum class ImageUse {
    storage,    ///< Written by compute shaders.
    attachment, ///< Written by the hardware rasteriser.
    canvas,     ///< Both.
    texture,    ///< Uploaded, with a full chain of mipmaps.
};

/// Any image can also be sampled, copied and cleared.
struct ImageInfo {
    Size size{};
    Format format = Format::rgba8;
    ImageUse use = ImageUse::storage;

    bool operator==(const ImageInfo&) const = default;
};

} // namespace gloam::gpu
