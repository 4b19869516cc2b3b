find_package(libjpeg-turbo REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

gloam_layer(io
    SOURCES
        gltf.cpp input.cpp json.cpp sky.cpp
        gltf/accessor.cpp gltf/assets.cpp gltf/cameras.cpp gltf/container.cpp gltf/document.cpp gltf/features.cpp
        gltf/hierarchy.cpp gltf/images.cpp gltf/lights.cpp gltf/materials.cpp gltf/primitive.cpp gltf/transform.cpp
        gltf/uri.cpp gltf/warnings.cpp
        image/exr.cpp image/image.cpp image/jpeg.cpp image/pfm.cpp image/png.cpp image/radiance.cpp
    PUBLIC gloam_scene
    PRIVATE libjpeg-turbo::turbojpeg nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::sodium PNG::PNG)
include(assimp.cmake)
