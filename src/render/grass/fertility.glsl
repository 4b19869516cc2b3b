// Needs `params.terrain` and `params.soil`.
#ifndef GLOAM_GRASS_FERTILITY_GLSL
#define GLOAM_GRASS_FERTILITY_GLSL

#include "render/terrain/ground.glsl"

/// From 0 to 1: how much of the full density may grow there.
float fertility_at(Site site) {
    Soil soil = params.soil;
    float share = rule_share(soil.rule, site);
    if (soil.density_map.images[0].index != 0) {
        share *= read_grid(soil.density_map, soil.density_channel >= 4, site.place)[soil.density_channel % 4];
    }
    if (soil.layer < most_layers) {
        mat2x4 shares = layer_shares(params.terrain, site);
        // Half where it ties with another layer, as that is how they show.
        share *= smoothstep(0.3, 0.7, share_of(shares, soil.layer));
    }
    return share;
}

#endif
