#include "editor/portraits.h"

#include "level/builtins.h"
#include "level/painter.h"

#include <gloam/shapes.h>

#include <algorithm>
#include <chrono>

namespace gloam::editor {
namespace {

using level::LinkKind;

/// A larger level would hold up a frame for too long.
constexpr std::size_t most_prefab_entities = 500;
constexpr std::uintmax_t most_prefab_bytes = 300'000;

/// Averages boxes of pixels, to fit a square. With `has_backdrop`, black is clear.
Image shrunk(const Image& large, bool has_backdrop) {
    constexpr int side = Portraits::side;
    const int longest = std::max(large.size.width, large.size.height);
    const glm::ivec2 size(large.size.width, large.size.height);
    Image small{{side, side}, std::vector(std::size_t{side} * side, glm::u8vec4(0))};
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 pixel(index % side, index / side);
        const glm::ivec2 first = (pixel * longest / side) - ((longest - size) / 2);
        const glm::ivec2 end = glm::min(first + std::max(longest / side, 1), size);
        glm::dvec4 sum(0);
        double count = 0;
        for (int y = std::max(first.y, 0); y < end.y; ++y) {
            for (int x = std::max(first.x, 0); x < end.x; ++x, ++count) {
                const glm::dvec4 texel(large.at(x, y));
                const double cover = has_backdrop && texel.r + texel.g + texel.b == 0 ? 0 : texel.a;
                sum += glm::dvec4(glm::dvec3(texel) * cover, cover);
            }
        }
        small.at(pixel.x, pixel.y) = sum.a > 0 ? glm::u8vec4(glm::dvec3(sum) / sum.a, sum.a / count) : glm::u8vec4(0);
    }
    return small;
}

Settings studio() {
    Settings settings{.quality = Quality::medium};
    settings.gi.mode = GiMode::off;
    settings.sky.mode = SkyMode::none;
    settings.shadows.enabled = false;
    settings.lights.ambient = {3000, 3300, 4000};
    settings.post = {.exposure = 13.6F,
                     .anti_aliasing = AntiAliasing::none,
                     .render_scale = 1,
                     .bloom = {.enabled = false},
                     .flare = {.enabled = false},
                     .tone_mapper = ToneMapper::none,
                     .dither = false};
    return settings;
}

} // namespace

bool Portraits::has_one(const Thing& thing) {
    return thing.kind == LinkKind::model || thing.kind == LinkKind::prefab || thing.kind == LinkKind::material ||
           thing.kind == LinkKind::image;
}

void Portraits::start(Workbench& bench, const Thing& thing) {
    thing_ = thing;
    loading_ = std::async(std::launch::async, [engine = bench.stage().assets().engine(), thing]() -> Loaded {
        const std::string name = thing.reference.substr(thing.reference.find(':') + 1);
        if (thing.kind == LinkKind::image) {
            return {.image = shrunk(load_image(thing.file), false)};
        }
        if (thing.kind == LinkKind::model) {
            return {.model = thing.file.empty() ? level::make_builtin_model(name) : engine.load_model(thing.file)};
        }
        if (thing.reference.starts_with(level::builtin_prefix)) {
            return {.model = Model{.nodes = {{.meshes = {{Mesh(shapes::kit(KitShape::sphere, glm::vec3(1))),
                                                          Material(level::painted_material(engine, name))}}}}}};
        }
        return {};
    });
}

Image Portraits::draw(Workbench& bench, const Loaded& loaded) {
    Engine engine = bench.stage().assets().engine();
    Scene scene = engine.create_scene();
    if (loaded.model) {
        scene.add(*loaded.model);
    } else if (thing_.kind == LinkKind::material) {
        scene.add(MeshInstance{bench.stage().assets().mesh(KitShape::sphere, glm::vec3(1)),
                               bench.stage().scope().material(thing_.reference)});
    } else if (std::error_code ignored; std::filesystem::file_size(thing_.file, ignored) <= most_prefab_bytes) {
        const auto source = std::make_shared<level::Source>(level::read_source(thing_.file));
        if (source->document.records().size() <= most_prefab_entities) {
            scene = level::Stage(bench.level().assets(), source, level::StageUse::playing).scene();
        }
    }
    if (scene.bounds().empty()) {
        return {};
    }
    scene.settings() = studio();
    scene.add(Sun{.direction = {0.4F, -0.8F, -0.7F}, .lux = 42'000});
    Camera camera = Camera::framing(scene.bounds(), 1);
    // A sphere fills little of its box.
    camera.lens.fov *= thing_.kind == LinkKind::material ? 0.66F : 1;
    if (!renderer_) {
        renderer_ = engine.create_renderer({.size = {2 * side, 2 * side}});
    }
    const Image small = shrunk(renderer_->render(scene, camera, {.frames = 1}), true);
    // An icon says more than a few specks do.
    const auto shown = std::ranges::count_if(small.pixels, [](const glm::u8vec4& pixel) { return pixel.a > 127; });
    return shown < side ? Image() : small;
}

std::optional<Image> Portraits::take(Workbench& bench) {
    if (!is_busy() || loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    try {
        const Loaded loaded = loading_.get();
        return thing_.kind == LinkKind::image ? loaded.image : draw(bench, loaded);
    } catch (const Error&) {
        return Image(); // The cause is told when the thing is used.
    }
}

} // namespace gloam::editor
