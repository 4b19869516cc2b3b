#pragma once

#include "io/gltf/images.h"

#include <gloam/material.h>

#include <vector>

namespace gloam::io::gltf {

/// An element of `materials`, waiting for its images to be decoded.
class MaterialDraft {
public:
    /// An absent `json` gives glTF's default material. Requests the images that it uses.
    MaterialDraft(const Document& document, const Json& json, Images& images, Warnings& warnings);

    [[nodiscard]] Material finish(const Images& images) const;

private:
    struct ImageUse {
        TextureMap MaterialData::* map;
        std::size_t slot;
    };

    MaterialData data_;
    std::vector<ImageUse> image_uses_;
};

} // namespace gloam::io::gltf
