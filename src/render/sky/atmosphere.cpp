#include "render/sky/atmosphere.h"

#include "generated/render_shaders.h"
#include "render/sky/fingerprint.h"

namespace gloam::render {
namespace {

constexpr Size clear_size = dome_size(191, 128);
constexpr Size slice_size = dome_size(63, 30);

} // namespace

SkyStage::Tables AtmosphereImages::update_tables(const FrameContext& frame) {
    const auto transmittance = frame.graph.kept_image("air transmittance", {{128, 64}, gpu::Format::rgba16f});
    const auto multiple = frame.graph.kept_image("air multiple scattering", {{64, 24}, gpu::Format::rgba16f});
    Atmosphere atmosphere = describe_atmosphere(frame);
    if (tables_.renew(transmittance, fingerprint(atmosphere.haze, atmosphere.ground))) {
        const auto fill = [&](graph::Pass& pass, const gpu::Shader& shader, const graph::Image& table) {
            pass.dispatch(shader, AirTableParams{atmosphere, pass.write(table), {table.size.width, table.size.height}},
                          graph::groups(table.size, ray_tile_side));
        };
        fill(frame.graph.add_pass("sky tables"), shaders::air_tables, transmittance.handle);
        graph::Pass& pass = frame.graph.add_pass("sky tables");
        atmosphere.transmittance = pass.read(transmittance.handle);
        fill(pass, shaders::air_tables_multiple, multiple.handle);
    }
    return {transmittance.handle, multiple.handle};
}

bool AtmosphereImages::update(const FrameContext& frame, SkyStage& stage) {
    stage.tables = update_tables(frame);
    const gpu::ImageInfo slices{{slice_size.width, slice_size.height * static_cast<int>(air_slices)},
                                gpu::Format::rgba16f};
    const auto dome = frame.graph.kept_image("clear sky", {clear_size, gpu::Format::rgba16f});
    const SkyImages::Air air{.light = frame.graph.kept_image("air light", slices).handle,
                             .transmittance = frame.graph.kept_image("air veil", slices).handle,
                             .strength = frame.settings.sky.aerial_perspective};
    const bool has_changed =
        domes_.renew(dome, fingerprint(frame.scene.sky_state, describe_atmosphere(frame).altitude));
    if (has_changed) {
        graph::Pass& pass = frame.graph.add_pass("sky air");
        const ClearSky sky = stage.read(frame, pass);
        pass.dispatch(
            shaders::march_air,
            MarchAirParams{.sky = sky, .light = pass.write(dome.handle), .size = {clear_size.width, clear_size.height}},
            graph::groups(clear_size, ray_tile_side));
        pass.dispatch(
            shaders::march_air_slices,
            MarchAirParams{
                sky, pass.write(air.light), pass.write(air.transmittance), {slice_size.width, slice_size.height}},
            graph::groups(slice_size, ray_tile_side) * uvec3(1, 1, air_slices));
    }
    stage.clear.domes.emplace().fill(dome.handle);
    stage.clear.air = air;
    return has_changed;
}

} // namespace gloam::render
