#include "render/common/lighting.h"

namespace gloam::render {
namespace {

READS(SunRecord)
read_suns(const FrameContext& frame, const SkyImages& sky, const SunShadows& shadows, graph::Pass& pass) {
    const bool has_discs = frame.settings.sky.mode != SkyMode::none && frame.settings.sky.sun_disc;
    std::vector<SunRecord> suns;
    for (const Sun& sun : frame.scene.suns) {
        const std::optional<SunShadow>& shadow = shadows[suns.size()];
        const bool is_in_backdrop = frame.scene.has_panorama_sun && &sun == &frame.scene.suns.back();
        suns.push_back({.shadow = shadow ? shadow->read(pass) : ShadowRecord{},
                        .to_sun = -sun.direction,
                        .shadow_mask = shadow && shadow->mask ? pass.read(*shadow->mask) : SampledImage{},
                        .illuminance = sun.color * sun.lux,
                        .disc_radius = has_discs && !is_in_backdrop ? disc_radius(sun.angular_diameter) : 0,
                        .clouds = sky.read_cloud_shadow(suns.size(), pass)});
    }
    return frame.graph.constants<SunRecord>(suns);
}

/// What does not depend on the camera, with these shadows for the suns.
LightingRecord read_with(const FrameContext& frame, const Lighting& lighting, const SunShadows& shadows,
                         graph::Pass& pass) {
    const Settings& settings = frame.settings;
    const bool has_sky_light = settings.sky.mode != SkyMode::none && settings.sky.lighting;
    SkyRecord backdrop = lighting.sky.read(frame.scene.sky, pass);
    backdrop.blurred_weights = pass.read(lighting.sky_table);
    return {.clusters = lighting.clusters.read(pass),
            .suns = read_suns(frame, lighting.sky, shadows, pass),
            .voxels = lighting.voxels ? lighting.voxels->read(pass) : VoxelScene{},
            .volume = lighting.probes ? lighting.probes->read(pass) : ProbeVolume{},
            .sky = backdrop,
            .indirect_sky = lighting.indirect_sky(frame, pass),
            .ambient = settings.lights.ambient,
            .brdf_table = pass.read(lighting.brdf_table),
            .sun_count = gpu::count_of(frame.scene.suns),
            .has_ambience = lighting.voxels || !lighting.reflection_probes.empty() || has_sky_light ? 1U : 0U,
            .multiscatter = settings.material.multiscatter ? 1U : 0U};
}

} // namespace

ClusterReader Clusters::read(graph::Pass& pass) const {
    return {grid, pass.read(masks), pass.read(lights), pass.read(lamps), pass.read(spheres)};
}

ShadowRecord SunShadow::read(graph::Pass& pass) const {
    ShadowRecord whole = record;
    whole.maps = pass.read(maps);
    return whole;
}

FogRecord Fog::read(graph::Pass& pass) const {
    FogRecord whole = record;
    whole.sums = sums ? pass.read(*sums) : SampledImage{};
    whole.volume_sums = volume_sums ? pass.read(*volume_sums) : SampledImage{};
    return whole;
}

ShadowStyle shadow_style(const FrameContext& frame, const Visibility& visibility, graph::Pass& pass) {
    const ShadowSettings& settings = frame.settings.shadows;
    return {.candidates = pass.read(visibility.candidates),
            .instances = frame.scene.record.instances,
            .depth = settings.contact ? pass.read(visibility.depth) : SampledImage{},
            .ids = pass.read(visibility.ids),
            .kernel = settings.kernel,
            .is_soft = frame.has_soft_shadows() ? 1U : 0U,
            .phase = frame.noise_phase(),
            .lod_error = frame.lod_error()};
}

void Lighting::move_eye(const vec3& offset) {
    if (voxels) {
        voxels->record.low -= offset;
        voxels->record.high -= offset;
        for (VoxelCascade& cascade : voxels->record.cascades) {
            cascade.origin -= offset;
        }
    }
    if (probes) {
        for (ProbeGrid& grid : probes->record.grids) {
            grid.origin -= offset;
        }
    }
    for (auto& [shadow, map] : sky.cloud_shadows) {
        shadow.offset += (vec2(offset.x, offset.z) - (shadow.slope * offset.y)) * shadow.scale;
        shadow.layer -= offset.y;
    }
}

SkyRecord Lighting::indirect_sky(const FrameContext& frame, graph::Pass& pass) const {
    SkyRecord record = frame.settings.sky.lighting ? sky.read(frame.scene.sky, pass) : SkyRecord{};
    record.blurred_weights = pass.read(sky_table);
    return record;
}

LightingRecord Lighting::read_world(const FrameContext& frame, graph::Pass& pass) const {
    return read_with(frame, *this, SunShadows(shadows.size()), pass);
}

LightingRecord Lighting::read(const FrameContext& frame, graph::Pass& pass) const {
    std::vector<ReflectionProbeRecord> mirrors;
    for (const ProbePictures& probe : reflection_probes) {
        mirrors.emplace_back(probe.record).texels = pass.read(probe.texels);
    }
    LightingRecord record = read_with(frame, *this, shadows, pass);
    record.lamps = lamps ? lamps->records : READS(LampRecord){};
    record.lamp_atlas = lamps && lamps->atlas ? pass.read(*lamps->atlas) : SampledImage{};
    record.shadow_style = shadow_style(frame, visibility, pass);
    record.fog = fog ? fog->read(pass) : FogRecord{};
    record.reflection_probes = {frame.graph.constants<ReflectionProbeRecord>(mirrors), gpu::count_of(mirrors)};
    record.air = sky.read_air(pass);
    record.ambience = ambience ? pass.read(*ambience) : SampledImage{};
    return record;
}

} // namespace gloam::render
