// Renders the scenes of docs/benchmarks.md with Filament 1.9 (Vulkan, headless swap chain).
#include "harness.h"
#include "scene.h"

#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndexBuffer.h>
#include <filament/IndirectLight.h>
#include <filament/LightManager.h>
#include <filament/Material.h>
#include <filament/MaterialInstance.h>
#include <filament/RenderableManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/SwapChain.h>
#include <filament/VertexBuffer.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <math/mat3.h>
#include <math/norm.h>
#include <utils/EntityManager.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>

namespace {

using namespace filament;
using namespace filament::math;

float3 to_float3(peers::Vec3 v) {
    return {v.x, v.y, v.z};
}

// Filament frees the data once it is uploaded.
template <typename T>
backend::BufferDescriptor upload(std::vector<T> data) {
    auto* owned = new std::vector<T>(std::move(data));
    return {owned->data(), owned->size() * sizeof(T),
            [](void*, size_t, void* owner) { delete static_cast<std::vector<T>*>(owner); }, owned};
}

// Bakes copies of a mesh into one world-space renderable.
RenderableManager::Builder create_batch(Engine& engine, const peers::Mesh& mesh,
                                        const std::vector<peers::Instance>& instances) {
    std::vector<float3> positions;
    std::vector<short4> tangent_frames;
    std::vector<uint32_t> indices;
    Aabb bounds;
    for (const peers::Instance& at : instances) {
        for (const uint16_t index : mesh.indices) {
            indices.push_back(static_cast<uint32_t>(positions.size()) + index);
        }
        const mat3f rotation = mat3f::rotation(at.yaw, float3{0, 1, 0});
        for (const peers::Vertex& vertex : mesh.vertices) {
            const float3 position = rotation * to_float3(vertex.position) + to_float3(at.position);
            const float3 normal = rotation * to_float3(vertex.normal);
            const float3 tangent =
                normalize(cross(std::abs(normal.y) < 0.9F ? float3{0, 1, 0} : float3{1, 0, 0}, normal));
            positions.push_back(position);
            tangent_frames.push_back(
                packSnorm16(mat3f::packTangentFrame({tangent, cross(normal, tangent), normal}).xyzw));
            bounds.min = min(bounds.min, position - 0.01F);
            bounds.max = max(bounds.max, position + 0.01F);
        }
    }
    VertexBuffer* vertex_buffer = VertexBuffer::Builder()
                                      .vertexCount(static_cast<uint32_t>(positions.size()))
                                      .bufferCount(2)
                                      .attribute(POSITION, 0, VertexBuffer::AttributeType::FLOAT3)
                                      .attribute(TANGENTS, 1, VertexBuffer::AttributeType::SHORT4)
                                      .normalized(TANGENTS)
                                      .build(engine);
    vertex_buffer->setBufferAt(engine, 0, upload(std::move(positions)));
    vertex_buffer->setBufferAt(engine, 1, upload(std::move(tangent_frames)));
    IndexBuffer* index_buffer = IndexBuffer::Builder().indexCount(static_cast<uint32_t>(indices.size())).build(engine);
    index_buffer->setBuffer(engine, upload(std::move(indices)));
    RenderableManager::Builder builder(1);
    builder.geometry(0, RenderableManager::PrimitiveType::TRIANGLES, vertex_buffer, index_buffer)
        .boundingBox(Box().set(bounds.min, bounds.max));
    return builder;
}

Material* load_material(Engine& engine) {
    const auto path = peers::program_folder() / "lit.filamat";
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    return Material::Builder().package(bytes.data(), bytes.size()).build(engine);
}

// This version has no instancing, and its fixed descriptor pool overflows at about 500 draws,
// so the copies are merged into tiles x tiles static batches.
void add_geometry(Engine& engine, Scene& world, const peers::Scene& scene, int tiles) {
    Material* lit = load_material(engine);
    const auto add = [&](const peers::Mesh& mesh, const peers::Material& look,
                         const std::vector<peers::Instance>& instances, bool is_floor) {
        std::map<std::pair<int, int>, std::vector<peers::Instance>> batches;
        const auto tile = [&](float coordinate) {
            return static_cast<int>((coordinate / scene.floor.half_extent.x + 1) / 2 * static_cast<float>(tiles));
        };
        for (const peers::Instance& at : instances) {
            batches[{tile(at.position.x), tile(at.position.z)}].push_back(at);
        }
        MaterialInstance* material = lit->createInstance();
        material->setParameter("baseColor", to_float3(look.base_color));
        material->setParameter("roughness", look.roughness);
        for (const auto& batch : batches) {
            const utils::Entity entity = utils::EntityManager::get().create();
            create_batch(engine, mesh, batch.second)
                .material(0, material)
                .priority(is_floor ? 5 : 4) // floor last, so hidden floor is not shaded
                .castShadows(scene.has_sun && !is_floor)
                .receiveShadows(scene.has_sun)
                .build(engine, entity);
            world.addEntity(entity);
        }
    };
    add(scene.object, scene.object_material, scene.instances, false);
    add(scene.floor, scene.floor_material, {peers::Instance{}}, true);
}

void add_lights(Engine& engine, Scene& world, const peers::Scene& scene) {
    const auto add = [&](LightManager::Builder& light) {
        const utils::Entity entity = utils::EntityManager::get().create();
        light.build(engine, entity);
        world.addEntity(entity);
    };
    for (const peers::PointLight& light : scene.lights) {
        add(LightManager::Builder(LightManager::Type::POINT)
                .position(to_float3(light.position))
                .color(to_float3(light.intensity))
                .intensityCandela(1)
                .falloff(peers::light_range));
    }
    if (scene.has_sun) {
        LightManager::ShadowOptions shadows;
        shadows.mapSize = peers::shadow_map_size;
        shadows.shadowCascades = peers::cascade_count;
        // Setting shadowFar makes all shadows vanish in this version, so they span the whole scene.
        shadows.shadowFarHint = peers::shadow_distance;
        for (unsigned i = 1; i < peers::cascade_count; ++i) {
            shadows.cascadeSplitPositions[i - 1] =
                (peers::cascade_end(i) - peers::near_plane) / (peers::shadow_distance - peers::near_plane);
        }
        add(LightManager::Builder(LightManager::Type::DIRECTIONAL)
                .direction(to_float3(peers::sun_direction))
                .intensity(peers::sun_irradiance)
                .castShadows(true)
                .shadowOptions(shadows));
    }
    const float3 ambient(scene.ambient);
    world.setIndirectLight(IndirectLight::Builder().irradiance(1, &ambient).intensity(1).build(engine));
}

// Without post-processing Filament writes linear values.
void encode_srgb(std::vector<uint8_t>& pixels) {
    for (uint8_t& value : pixels) {
        const double v = value / 255.0;
        value = static_cast<uint8_t>(
            std::lround(255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055)));
    }
}

void run(const peers::Options& options) {
    const peers::Scene scene = peers::make_scene(options.scene(), options.count());
    if (!scene.coarser_objects.empty()) {
        throw std::invalid_argument("Filament has no levels of detail");
    }
    const uint32_t width = options.width();
    const uint32_t height = options.height();

    Engine* engine = Engine::create(Engine::Backend::VULKAN);
    if (!engine) {
        throw std::runtime_error("no Vulkan device");
    }
    SwapChain* swap_chain = engine->createSwapChain(width, height, SwapChain::CONFIG_READABLE);
    Renderer* renderer = engine->createRenderer();
    renderer->setClearOptions({.clearColor = float4(to_float3(scene.background), 1), .clear = true, .discard = true});

    Scene* world = engine->createScene();
    add_geometry(*engine, *world, scene, options.number("tiles", 1));
    add_lights(*engine, *world, scene);

    Camera* camera = engine->createCamera(utils::EntityManager::get().create());
    camera->setProjection(peers::fov_degrees, static_cast<double>(width) / height, peers::near_plane, peers::far_plane);
    camera->lookAt(to_float3(scene.eye), to_float3(scene.target), {0, 1, 0});
    camera->setExposure(1.0F);

    View* view = engine->createView();
    view->setScene(world);
    view->setCamera(camera);
    view->setViewport({0, 0, width, height});
    view->setPostProcessingEnabled(false);
    view->setScreenSpaceRefractionEnabled(false);
    view->setShadowingEnabled(scene.has_sun);
    view->setDynamicLightingOptions(static_cast<float>(options.number("grid_near")),
                                    static_cast<float>(options.number("grid_far")));

    // flushAndWait() does not wait for the GPU on this backend, but readPixels() does, and it must
    // be called inside a frame. So a frame is left open until the next one starts or is waited for.
    bool frame_open = false;
    const auto submit = [&] {
        if (frame_open) {
            renderer->endFrame();
        }
        renderer->beginFrame(swap_chain); // its advice to skip the frame is ignored
        renderer->render(view);
        frame_open = true;
    };
    std::vector<uint8_t> pixels(static_cast<size_t>(width) * height * 4);
    const auto read_back = [&](uint32_t columns, uint32_t rows) {
        if (!frame_open) {
            return;
        }
        renderer->readPixels(0, 0, columns, rows,
                             {pixels.data(), static_cast<size_t>(columns) * rows * 4, backend::PixelDataFormat::RGBA,
                              backend::PixelDataType::UBYTE});
        renderer->endFrame();
        engine->flushAndWait();
        frame_open = false;
    };
    peers::measure(
        {.engine = "Filament " FILAMENT_VERSION, .submit_frame = submit, .wait_for_gpu = [&] { read_back(1, 1); }},
        options);

    if (!options.text("png").empty()) {
        submit();
        read_back(width, height);
        encode_srgb(pixels);
        peers::write_screenshot(options, pixels.data(), width * 4);
    }
}

} // namespace

int main(int argc, char** argv) try {
    run(peers::Options(argc, argv, {{"tiles", "12"}, {"grid_near", "20"}, {"grid_far", "100"}}));
    std::_Exit(0); // the engine's threads are still running; skip its teardown
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    std::_Exit(1);
}
