// The material of a terrain, for material.glsl. A point could show any layer, projected along any axis, with the shift
// of any of the three nearest corners of a triangular grid. Each such coat has a weight and a height; the highest wins,
// and only those that come close to it are read in full.

const float base_height = 0.35; // of a coat whose height map is black
const int most_coats = 3;

struct Coating {
    vec2 uv;
    uint layer_and_axis;
    float score;
};

struct Spot {
    READS(TerrainRecord) terrain;
    mat3 place; ///< Columns: the position, and how it changes along x and y.
    vec3 normal;
    vec3 slant; ///< How far the eye's ray moves along the ground for each metre that it sinks.
    float width;
    float blend;
};

mat2x3 steps_at(Point point) {
    vec3 first = point.corners[0].vertex.position;
    return mat2x3(point.corners[1].vertex.position - first, point.corners[2].vertex.position - first) *
           mat2(point.hit.per_x.yz, point.hit.per_y.yz);
}

/// Its normals come from the full grid, so light does not change with the level of detail.
void prepare_generated(inout Point point) {
    mat2x3 steps = steps_at(point);
    vec3 normal = terrain_normal(terrain_of(point.triangle.mesh), point.footprint.corners[0].vertex.position.xz,
                                 0.5 * min(length(steps[0]), length(steps[1])));
    point.footprint.corners[0].vertex.normal = normal;
    [[unroll]] for (int corner = 0; corner < 3; ++corner) { point.corners[corner].vertex.normal = normal; }
    point.normal = world_normal(point.triangle.instance, normal);
}

/// Columns: the ways in which u and v grow. The maps stand upright on cliffs.
mat2x3 projection_along(uint axis, vec3 normal) {
    if (axis == 1) {
        return mat2x3(1, 0, 0, 0, 0, 1);
    }
    return mat2x3(axis == 0 ? vec3(0, 0, -sign(normal.x)) : vec3(sign(normal.z), 0, 0), vec3(0, -1, 0));
}

uint binding_of(uint material, uint slot) {
    return params.scene.materials.at[material].maps[slot].binding & ~map_uses_second_uv;
}

/// Moves `uv` to where a ray that moves by `shift` over the whole depth meets the height map. Returns that height.
float sink_into(uint binding, float level, vec2 shift, inout vec2 uv) {
    const int steps = 6;
    float height = textureLod(MAP_SAMPLER(binding), uv, level).r;
    if (shift == vec2(0)) {
        return height;
    }
    // The ray's depth and its clearance, at the last two steps.
    vec2 here = vec2(0, 1 - height);
    vec2 before = here;
    for (int step = 1; step <= steps && here.y > 0; ++step) {
        before = here;
        here.x = float(step) / steps;
        here.y = 1 - here.x - textureLod(MAP_SAMPLER(binding), uv + shift * here.x, level).r;
    }
    float depth = mix(before.x, here.x, saturate(before.y / max(before.y - here.y, 1e-9)));
    uv += shift * depth;
    return 1 - depth;
}

void rank(inout Coating best[most_coats], Coating next) {
    [[unroll]] for (int index = 0; index < most_coats; ++index) {
        if (next.score > best[index].score) {
            Coating beaten = best[index];
            best[index] = next;
            next = beaten;
        }
    }
}

/// A coat of less weight cannot show beside one of weight 1.
float least_weight(Spot spot) {
    return (1 - spot.blend) * base_height / (1 + base_height);
}

void rank_shifts(inout Coating best[most_coats], Spot spot, uint layer, uint axis, float weight) {
    LayerRecord record = spot.terrain.at[0].layers[layer];
    mat3x2 to_uv = transpose(projection_along(axis, spot.normal)) * record.repeats_per_metre;
    mat3x2 uv = to_uv * spot.place;
    uint heights = binding_of(record.material, height_map);
    float level = heights != 0 ? level_of_area(heights, uv) : 0;
    float depth = params.scene.materials.at[record.material].factors.height_scale;
    vec2 shift = to_uv * spot.slant * (depth * saturate(depth / spot.width / 2 - 1));

    const mat2 to_grid = 1.3 * mat2(1, 0, -0.57735, 1.1547);
    vec2 grid = to_grid * uv[0];
    vec2 within = fract(grid);
    float is_upper = step(1, within.x + within.y);
    vec3 nearness = abs(vec3(1 - within.x - within.y, within - is_upper));
    vec3 weights =
        record.shuffles != 0 ? weight * saturate(nearness / largest(nearness) * 1.5 - 0.5) : vec3(weight, 0, 0);
    for (uint left = uint(dot(vec3(greaterThan(weights, vec3(least_weight(spot)))), vec3(1, 2, 4))); left != 0;) {
        uint corner = take_bit(left);
        ivec2 cell = ivec2(floor(grid)) + (ivec2(corner == 1, corner == 2) ^ int(is_upper));
        Coating next = Coating(uv[0] + random_at(cell).xy * record.shuffles, layer << 2 | axis, 0);
        next.score = weights[corner] * (base_height + (heights != 0 ? sink_into(heights, level, shift, next.uv) : 0.5));
        rank(best, next);
    }
}

struct Finish {
    vec4 color_and_roughness;
    vec3 tilt; ///< Of the normal.
    vec3 metallic_specular_occlusion;
};

vec4 read_map(uint binding, mat3x2 uv, vec4 otherwise) {
    return binding != 0 ? sample_filtered(binding, uv, params.scene.shader_anisotropy) : otherwise;
}

/// For maps whose blur at a slant is not noticed.
vec4 skim_map(uint binding, mat3x2 uv, vec4 otherwise) {
    return binding != 0 ? textureLod(MAP_SAMPLER(binding), uv[0], level_of_area(binding, uv)) : otherwise;
}

Finish read_coating(Spot spot, Coating coating, vec2 wander) {
    const vec4 level_normal = vec4(0.5, 0.5, 1, 1);
    LayerRecord record = spot.terrain.at[0].layers[coating.layer_and_axis >> 2];
    MaterialFactors factors = params.scene.materials.at[record.material].factors;
    mat2x3 ways = projection_along(coating.layer_and_axis & 3, spot.normal);
    mat3x2 plain = transpose(ways) * spot.place * record.repeats_per_metre;
    mat3x2 uv = mat3x2(coating.uv, plain[1], plain[2]);

    uint colors = binding_of(record.material, base_color_map);
    uint normals = binding_of(record.material, normal_map);
    vec3 color = read_map(colors, uv, vec4(1)).rgb;
    vec3 bent = read_map(normals, uv, level_normal).xyz * 2 - 1;
    vec2 tilt = bent.xy / max(bent.z, 0.2);

    // From afar the maps blur to one colour, so a larger copy of them lends detail.
    float afar = min(2 * spot.terrain.at[0].variation, 1) * record.shuffles *
                 saturate(spot.width * record.repeats_per_metre * 70 - 0.3);
    if (afar > 0) {
        mat3x2 large = plain / 6.7;
        large[0] += 0.12 * wander;
        if (colors != 0) {
            vec3 mean = textureLod(MAP_SAMPLER(colors), vec2(0), 16).rgb;
            color *= mix(vec3(1), min(skim_map(colors, large, vec4(1)).rgb / max(mean, 1e-3), 2), afar);
        }
        tilt += afar * (skim_map(normals, large, level_normal).xy * 2 - 1);
    }
    vec4 metallic_roughness = skim_map(binding_of(record.material, metallic_roughness_map), uv, vec4(1));
    float occlusion = skim_map(binding_of(record.material, occlusion_map), uv, vec4(1)).r;
    return Finish(
        vec4(factors.base_color.rgb * color, factors.roughness * metallic_roughness.g),
        ways * (tilt * vec2(1, -1) * factors.normal_scale),
        vec3(factors.metallic * metallic_roughness.b, factors.specular, mix(1, occlusion, factors.occlusion_strength)));
}

Spot spot_at(Point point) {
    Spot spot;
    mat2x3 steps = steps_at(point);
    spot.terrain = terrain_of(point.triangle.mesh);
    spot.place =
        mat3(point.footprint.corners[0].vertex.position, steps[0] * params.footprint, steps[1] * params.footprint);
    spot.normal = point.footprint.corners[0].vertex.normal;
    spot.width = max(min(length(steps[0]), length(steps[1])), 1e-9);
    // Where a pixel holds many stones and hollows, some of each layer show in it.
    spot.blend = max(spot.terrain.at[0].blend, min(spot.width * 6, 0.6));
    spot.slant = vec3(0);
#ifndef PAINT
    if (spot.terrain.at[0].has_parallax != 0) {
        const float min_cosine = 0.3;
        InstanceRecord instance = point.triangle.instance;
        vec3 sight = params.view.is_orthographic != 0 ? params.view.to_world[2]
                                                      : place_vertex(instance, params.scene.eye, spot.place[0]);
        vec3 ray = normalize(inverse(instance.axes) * sight);
        spot.slant = (ray - spot.normal * dot(ray, spot.normal)) / max(-dot(ray, spot.normal), min_cosine);
    }
#endif
    return spot;
}

void cover_generated(Point point, inout MaterialSurface own) {
    Spot spot = spot_at(point);
    if (spot.terrain.at[0].layer_count == 0) {
        return;
    }
    Site site = site_at(spot.terrain, spot.place[0], spot.normal);
    mat2x4 shares = layer_shares(spot.terrain, site);
    shares /= largest_share(shares);
    vec3 facings = saturate(abs(spot.normal) / largest(abs(spot.normal)) * 2.5 - 1.5);

    Coating best[most_coats] = Coating[](Coating(vec2(0), 0, 0), Coating(vec2(0), 0, 0), Coating(vec2(0), 0, 0));
    uint pairs = 0; // four bits for each layer, of which one for each axis
    [[unroll]] for (uint layer = 0; layer < most_layers; ++layer) {
        uvec3 shows = uvec3(greaterThan(facings * shares[layer / 4][layer % 4], vec3(least_weight(spot))));
        pairs |= (shows.x | shows.y << 1 | shows.z << 2) << 4 * layer;
    }
    while (pairs != 0) {
        uint pair = take_bit(pairs);
        rank_shifts(best, spot, pair >> 2, pair & 3, share_of(shares, pair >> 2) * facings[pair & 3]);
    }

    Finish sum = Finish(vec4(0), vec3(0), vec3(0));
    float total = 0;
    float cut = best[0].score * (1 - spot.blend);
    [[dont_unroll]] while (best[0].score > cut) {
        float weight = best[0].score - cut;
        Finish finish = read_coating(spot, best[0], site.wander.xy);
        sum.color_and_roughness += finish.color_and_roughness * weight;
        sum.tilt += finish.tilt * weight;
        sum.metallic_specular_occlusion += finish.metallic_specular_occlusion * weight;
        total += weight;
        best = Coating[](best[1], best[2], Coating(vec2(0), 0, 0));
    }
    total = max(total, 1e-9);
    own.base_color = min(sum.color_and_roughness.rgb / total * ground_tint(site), 1);
    own.roughness = sum.color_and_roughness.a / total;
    vec3 tilt = (sum.tilt - spot.normal * dot(sum.tilt, spot.normal)) / total;
    own.normal = world_normal(point.triangle.instance, spot.normal + tilt);
    vec3 scalars = sum.metallic_specular_occlusion / total;
    own.metallic = scalars.x;
    own.specular = scalars.y;
    own.occlusion = scalars.z;
}
