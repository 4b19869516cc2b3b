#pragma once

#include "io/gltf/images.h"

#include <gloam/material.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace gloam::io::gltf {

/// What a material needs of the UV sets of a primitive.
struct UvLayout {
    std::array<std::uint64_t, 2> sets{0, 1}; ///< The n of the TEXCOORD_n that become `uv0` and `uv1`.
    bool tangents_from_uv1 = false;
};

/// An element of `materials`, waiting for its images to be decoded.
class MaterialDraft {
public:
    /// An absent `json` gives glTF's default material. Requests the images that it uses.
    MaterialDraft(const Document& document, const Json& json, Images& images, Warnings& warnings);

    void make_unlit() { data_.unlit = true; }

    [[nodiscard]] const UvLayout& uv_layout() const { return uv_layout_; }
    [[nodiscard]] Material finish(const Images& images) const;

private:
    struct ImageUse {
        TextureMap MaterialData::* map;
        std::size_t slot;
        Json uv_set;
    };

    void assign_uv_sets(Warnings& warnings);

    std::string place_;
    MaterialData data_;
    std::vector<ImageUse> image_uses_;
    UvLayout uv_layout_;
    float roughness_without_map_;
};

} // namespace gloam::io::gltf
