#include "soak/workshop.h"

#include "support/validation.h"

#include <cstdlib>
#include <optional>
#include <string_view>

namespace gloam::test {
namespace {

std::string_view soak_form() {
    const char* const form = std::getenv("GLOAM_SOAK");
    return form != nullptr ? form : "";
}

/// Closes the device before the process unloads the validation layer.
struct WorkshopEngine : testing::Environment {
    void TearDown() override { engine.reset(); }

    std::optional<Engine> engine{
        EngineSettings{.validation = is_validated(), .cache_folder = GLOAM_TEST_CACHE, .on_message = receive}};

    /// Some settings rightly warn that a GI module cannot run.
    static void receive(Severity severity, std::string_view text) {
        if (!text.ends_with("a GI module needs gi.mode traced or lpv")) {
            fail_on_message(severity, text);
        }
    }
};

auto* const workshop_engine = static_cast<WorkshopEngine*>(testing::AddGlobalTestEnvironment(new WorkshopEngine));

void write_panorama(const std::filesystem::path& path) {
    HdrImage sky{{64, 32}, std::vector(std::size_t{64} * 32, glm::vec3(2000, 3000, 5000))};
    sky.pixels[(8 * 64) + 20] = glm::vec3(5e6F);
    save_image(path, sky);
}

} // namespace

bool is_validated() {
    return soak_form() != "unvalidated";
}

bool is_full_soak() {
    return soak_form() == "full" || soak_form() == "unvalidated";
}

Workshop::Workshop() : engine(*workshop_engine->engine) {}

std::vector<Settings> Workshop::moods() {
    Settings day;
    day.wind.velocity = {3, 0, 1};
    day.fog.mode = FogMode::volumetric;
    day.post.focus.enabled = true;
    day.shadows.resolution = 128;
    day.shadows.atlas = 512;
    if (!is_full_soak()) {
        day.quality = Quality::low;
        day.gi.mode = GiMode::off;
        return {day};
    }
    write_panorama(day.sky.hdri = folder / "sky.pfm");
    folder.write("look.cube", "LUT_3D_SIZE 2\n.1 .1 .1\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n");
    Scene room = engine.create_scene();
    room.add(MeshInstance{Mesh(shapes::box({16, 1, 16}))});
    engine.create_renderer().bake(room, day.gi.probes = folder / "probes", {.spacing = 4});

    Settings evening = day;
    evening.sky.mode = SkyMode::atmosphere;
    evening.clouds.coverage = 0.5F;
    evening.day.hour = 18;
    evening.gi.mode = GiMode::lpv;
    evening.water.reflections = WaterReflections::planar;
    evening.raster.mode = RasterMode::split;

    Settings stored = day;
    stored.sky.mode = SkyMode::hdri;
    stored.gi.mode = GiMode::baked;
    stored.fog.mode = FogMode::distance;
    stored.shading.path = ShadingPath::forward;
    stored.raster.mode = RasterMode::hardware;
    stored.post.anti_aliasing = AntiAliasing::smaa;
    stored.post.lut = folder / "look.cube";
    return {day, evening, stored};
}

} // namespace gloam::test
