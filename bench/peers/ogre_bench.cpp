// Renders the scenes of docs/benchmarks.md with Ogre-Next 2.3 (OpenGL through headless EGL).
#include "harness.h"
#include "scene.h"

#include <Compositor/OgreCompositorManager2.h>
#include <Compositor/OgreCompositorNodeDef.h>
#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/OgreCompositorWorkspaceDef.h>
#include <Compositor/Pass/PassScene/OgreCompositorPassSceneDef.h>
#include <OgreArchiveManager.h>
#include <OgreCamera.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreImage2.h>
#include <OgreItem.h>
#include <OgreLodStrategy.h>
#include <OgreLodStrategyManager.h>
#include <OgreLogManager.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSubMesh2.h>
#include <OgreTextureBox.h>
#include <OgreTextureGpuManager.h>
#include <Vao/OgreVaoManager.h>

#include <GL/gl.h>

#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>
#include <thread>

namespace {

using namespace Ogre;

Vector3 to_vector(peers::Vec3 v) {
    return {v.x, v.y, v.z};
}
ColourValue to_colour(peers::Vec3 v) {
    return ColourValue{v.x, v.y, v.z};
}

void start_headless(Root& root) {
    root.loadPlugin(peers::program_folder() / "lib/OGRE-Next/RenderSystem_GL3Plus.so", false, nullptr);
    RenderSystem* render_system = root.getAvailableRenderers().at(0);
    render_system->setConfigOption("Interface", "Headless EGL / PBuffer");
    root.setRenderSystem(render_system);
    root.initialise(false);
    root.createRenderWindow("context", 1, 1, false);
}

HlmsPbs* register_pbs(Root& root) {
    const auto open = [](const String& folder) {
        return ArchiveManager::getSingleton().load(peers::program_folder() / folder, "FileSystem", true);
    };
    String main_folder;
    StringVector library_folders;
    HlmsPbs::getDefaultPaths(main_folder, library_folders);
    ArchiveVec libraries;
    for (const String& folder : library_folders) {
        libraries.push_back(open(folder));
    }
    auto* pbs = OGRE_NEW HlmsPbs(open(main_folder), &libraries);
    root.getHlmsManager()->registerHlms(pbs);
    pbs->setDebugOutputPath(false, false);
    pbs->setShadowSettings(HlmsPbs::PCF_3x3);
    return pbs;
}

// Ogre takes ownership of the copy.
template <typename T>
void* copy_for_ogre(const std::vector<T>& data) {
    const size_t bytes = data.size() * sizeof(T);
    return std::memcpy(OGRE_MALLOC_SIMD(bytes, MEMCATEGORY_GEOMETRY), data.data(), bytes);
}

VertexArrayObject* create_vertex_array(VaoManager& buffers, const peers::Mesh& source) {
    const VertexElement2Vec layout{{VET_FLOAT3, VES_POSITION}, {VET_FLOAT3, VES_NORMAL}};
    VertexBufferPacked* vertices =
        buffers.createVertexBuffer(layout, source.vertices.size(), BT_IMMUTABLE, copy_for_ogre(source.vertices), true);
    IndexBufferPacked* indices = buffers.createIndexBuffer(IndexBufferPacked::IT_16BIT, source.indices.size(),
                                                           BT_IMMUTABLE, copy_for_ogre(source.indices), true);
    return buffers.createVertexArrayObject({vertices}, indices, OT_TRIANGLE_LIST);
}

MeshPtr create_mesh(VaoManager& buffers, const String& name, const peers::Mesh& source,
                    const std::vector<peers::DetailLevel>& coarser_levels = {}) {
    const MeshPtr mesh =
        MeshManager::getSingleton().createManual(name, ResourceGroupManager::DEFAULT_RESOURCE_GROUP_NAME);
    VertexArrayObjectArray& levels = mesh->createSubMesh()->mVao[VpNormal];
    levels.push_back(create_vertex_array(buffers, source));
    // Ogre 2.3 has no setter for the switch distances of a hand-made mesh.
    auto& thresholds = *const_cast<FastArray<Real>*>(mesh->_getLodValueArray());
    for (const peers::DetailLevel& level : coarser_levels) {
        levels.push_back(create_vertex_array(buffers, level.mesh));
        thresholds.push_back(
            LodStrategyManager::getSingleton().getDefaultStrategy()->transformUserValue(level.from_distance));
    }
    Mesh::msOptimizeForShadowMapping = true; // position-only buffers for the shadow passes
    mesh->prepareForShadowMapping(false);
    mesh->_setBounds(Aabb(Vector3::ZERO, to_vector(source.half_extent)), false);
    mesh->_setBoundingSphereRadius(to_vector(source.half_extent).length());
    return mesh;
}

HlmsDatablock* create_material(HlmsPbs& pbs, const String& name, const peers::Material& source) {
    auto* material = static_cast<HlmsPbsDatablock*>(
        pbs.createDatablock(name, name, HlmsMacroblock(), HlmsBlendblock(), HlmsParamVec()));
    material->setWorkflow(HlmsPbsDatablock::SpecularWorkflow);
    material->setDiffuse(to_vector(source.base_color));
    material->setFresnel(Vector3(0.04F), false);
    material->setRoughness(source.roughness);
    return material;
}

// Items that share a mesh and a material are instanced by Ogre itself.
void add_geometry(SceneManager& manager, HlmsPbs& pbs, const peers::Scene& scene) {
    VaoManager& buffers = *manager.getDestinationRenderSystem()->getVaoManager();
    const auto add = [&](const MeshPtr& mesh, HlmsDatablock* material, const peers::Instance& at) {
        Item* item = manager.createItem(mesh, SCENE_STATIC);
        item->setDatablock(material);
        manager.getRootSceneNode(SCENE_STATIC)
            ->createChildSceneNode(SCENE_STATIC, to_vector(at.position), Quaternion(Radian(at.yaw), Vector3::UNIT_Y))
            ->attachObject(item);
        return item;
    };
    const MeshPtr object = create_mesh(buffers, "object", scene.object, scene.coarser_objects);
    HlmsDatablock* object_material = create_material(pbs, "object", scene.object_material);
    for (const peers::Instance& instance : scene.instances) {
        add(object, object_material, instance);
    }
    Item* floor =
        add(create_mesh(buffers, "floor", scene.floor), create_material(pbs, "floor", scene.floor_material), {});
    floor->setCastShadows(false);
    floor->setRenderQueueGroup(floor->getRenderQueueGroup() + 1); // last, so hidden floor is not shaded
}

void add_lights(SceneManager& manager, const peers::Scene& scene) {
    const auto add = [&](Light::LightTypes type, peers::Vec3 position, const ColourValue& colour) {
        Light* light = manager.createLight();
        manager.getRootSceneNode()->createChildSceneNode(SCENE_DYNAMIC, to_vector(position))->attachObject(light);
        light->setType(type);
        light->setDiffuseColour(colour);
        light->setSpecularColour(colour);
        light->setCastShadows(type == Light::LT_DIRECTIONAL);
        return light;
    };
    for (const peers::PointLight& light : scene.lights) {
        add(Light::LT_POINT, light.position, to_colour(light.intensity))->setAttenuation(peers::light_range, 0, 0, 1);
    }
    if (scene.has_sun) {
        Light* sun = add(Light::LT_DIRECTIONAL, {}, ColourValue::White * peers::sun_irradiance);
        sun->setDirection(to_vector(peers::sun_direction));
        manager.setShadowFarDistance(peers::shadow_distance);
        manager.setShadowDirectionalLightExtrusionDistance(peers::shadow_distance);
    }
    const ColourValue ambient = ColourValue::White * (scene.ambient * Math::PI);
    manager.setAmbientLight(ambient, ambient, Vector3::UNIT_Y);
}

void enable_clusters(SceneManager& manager, const peers::Options& options) {
    std::istringstream grid(options.text("grid"));
    unsigned columns = 0;
    unsigned rows = 0;
    unsigned slices = 0;
    char separator = 0;
    if (!(grid >> columns >> separator >> rows >> separator >> slices) || columns % 4 != 0 ||
        columns * rows * slices == 0) {
        throw std::invalid_argument("grid must be COLUMNSxROWSxSLICES, with the columns a multiple of 4");
    }
    // Ogre silently drops the lights that overflow a cell; the automatic size holds them all.
    const int per_cell = options.text("per_cell") == "auto" ? options.count() / 8 + 32 : options.number("per_cell");
    manager.setForwardClustered(true, columns, rows, slices, per_cell, 0, 0,
                                static_cast<float>(options.number("grid_near")),
                                static_cast<float>(options.number("grid_far")));
}

void define_shadows(Root& root, const String& name) {
    ShadowNodeHelper::ShadowParam sun{};
    sun.technique = SHADOWMAP_PSSM;
    sun.numPssmSplits = peers::cascade_count;
    sun.addLightType(Light::LT_DIRECTIONAL);
    for (unsigned i = 0; i < peers::cascade_count; ++i) {
        sun.resolution[i] = {peers::shadow_map_size, peers::shadow_map_size};
        sun.atlasStart[i] = {i % 2 * peers::shadow_map_size, i / 2 * peers::shadow_map_size};
    }
    ShadowNodeHelper::createShadowNodeWithSettings(
        root.getCompositorManager2(), root.getRenderSystem()->getCapabilities(), name, {sun}, /*useEsm=*/false,
        /*pointLightCubemapResolution=*/1024, peers::cascade_split, /*splitPadding=*/1, /*splitBlend=*/0,
        /*splitFade=*/0, /*numStableSplits=*/0, VisibilityFlags::RESERVED_VISIBILITY_FLAGS, /*xyPadding=*/1);
}

void define_workspace(Root& root, const String& name, const peers::Scene& scene) {
    CompositorManager2& compositor = *root.getCompositorManager2();
    CompositorNodeDef* node = compositor.addNodeDefinition("main");
    node->addTextureSourceName("target", 0, TextureDefinitionBase::TEXTURE_INPUT);
    node->setNumTargetPass(1);
    CompositorTargetDef* target = node->addTargetPass("target");
    target->setNumPasses(1);
    auto* pass = static_cast<CompositorPassSceneDef*>(target->addPass(PASS_SCENE));
    pass->setAllLoadActions(LoadAction::Clear);
    pass->setAllClearColours(to_colour(scene.background));
    pass->mStoreActionDepth = pass->mStoreActionStencil = StoreAction::DontCare;
    if (scene.has_sun) {
        define_shadows(root, "shadows");
        pass->mShadowNode = "shadows";
    }
    compositor.addWorkspaceDefinition(name)->connectExternal(0, "main", 0);
}

Camera* add_camera(SceneManager& manager, const peers::Scene& scene, const peers::Options& options) {
    Camera* camera = manager.createCamera("camera");
    camera->setPosition(to_vector(scene.eye));
    camera->lookAt(to_vector(scene.target));
    camera->setFOVy(Degree(peers::fov_degrees));
    camera->setAspectRatio(static_cast<float>(options.width()) / static_cast<float>(options.height()));
    camera->setNearClipDistance(peers::near_plane);
    camera->setFarClipDistance(peers::far_plane);
    return camera;
}

TextureGpu* create_target(Root& root, const peers::Options& options) {
    TextureGpu* target = root.getRenderSystem()->getTextureGpuManager()->createTexture(
        "target", GpuPageOutStrategy::Discard, TextureFlags::RenderToTexture, TextureTypes::Type2D);
    target->setResolution(options.width(), options.height());
    target->setPixelFormat(PFG_RGBA8_UNORM_SRGB);
    target->scheduleTransitionTo(GpuResidency::Resident);
    return target;
}

std::string engine_name() {
    return "Ogre-Next " + std::to_string(OGRE_VERSION_MAJOR) + '.' + std::to_string(OGRE_VERSION_MINOR) + '.' +
           std::to_string(OGRE_VERSION_PATCH);
}

std::string device_name() {
    const auto ask = [](GLenum what) { return std::string(reinterpret_cast<const char*>(glGetString(what))); };
    return ask(GL_RENDERER) + ", OpenGL " + ask(GL_VERSION);
}

[[noreturn]] void run(const peers::Options& options) {
    const peers::Scene scene = peers::make_scene(options.scene(), options.count());

    LogManager logs;
    logs.createLog(options.text("log"), true, false, options.text("log").empty());
    Root root("", "", "");
    start_headless(root);
    HlmsPbs& pbs = *register_pbs(root);

    SceneManager& manager = *root.createSceneManager(ST_GENERIC, options.number("threads"));
    add_geometry(manager, pbs, scene);
    add_lights(manager, scene);
    if (!scene.lights.empty()) {
        enable_clusters(manager, options);
    }

    Camera* camera = add_camera(manager, scene, options);
    TextureGpu* target = create_target(root, options);
    define_workspace(root, "workspace", scene);
    root.getCompositorManager2()->addWorkspace(&manager, target, camera, "workspace", true);

    peers::measure({engine_name(), device_name(), [&] { root.renderOneFrame(); }, glFinish}, options);

    if (!options.text("png").empty()) {
        Image2 image;
        image.convertFromTexture(target, 0, 0);
        const TextureBox box = image.getData(0);
        peers::write_screenshot(options, static_cast<const uint8_t*>(box.data), box.bytesPerRow);
    }
    std::_Exit(0); // Ogre's teardown is quadratic: minutes for a million copies
}

} // namespace

int main(int argc, char** argv) try {
    run(peers::Options(argc, argv,
                       {{"threads", std::to_string(std::thread::hardware_concurrency())},
                        {"log", ""},
                        {"grid", "16x8x16"},
                        {"per_cell", "auto"},
                        {"grid_near", "20"},
                        {"grid_far", "100"}}));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
