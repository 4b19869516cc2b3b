find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

gloam_layer(io
    SOURCES
        assimp.cpp font.cpp gltf.cpp ground_maps.cpp input.cpp json.cpp json_text.cpp lut.cpp material.cpp model.cpp
        probes.cpp project.cpp recording.cpp sky.cpp
        assimp/clips.cpp assimp/isolate.cpp assimp/materials.cpp assimp/meshes.cpp assimp/names.cpp assimp/nodes.cpp
        assimp/normals.cpp assimp/parse.cpp assimp/source.cpp assimp/textures.cpp
        assimp/source/collada.cpp assimp/source/fbx.cpp assimp/source/obj.cpp assimp/source/ply.cpp
        assimp/source/stl.cpp
        gltf/accessor.cpp gltf/animations.cpp gltf/assets.cpp gltf/cameras.cpp gltf/container.cpp gltf/document.cpp
        gltf/draco.cpp gltf/features.cpp gltf/hierarchy.cpp gltf/images.cpp gltf/instancing.cpp gltf/lights.cpp
        gltf/materials.cpp gltf/meshopt.cpp gltf/nodes.cpp gltf/primitive.cpp gltf/skins.cpp gltf/solids.cpp
        gltf/transform.cpp gltf/uri.cpp gltf/warnings.cpp
        image/blocks.cpp image/dds.cpp image/exr.cpp image/image.cpp image/jpeg.cpp image/pfm.cpp image/png.cpp
        image/radiance.cpp image/tga.cpp image/webp.cpp
        material/declarations.cpp material/globals.cpp material/tokens.cpp
        pack/read.cpp pack/seal.cpp pack/write.cpp
    PUBLIC gloam_scene
    PRIVATE
        assimp::assimp draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        OpenEXR::OpenEXR PkgConfig::sodium PkgConfig::webp PkgConfig::zstd PNG::PNG)
