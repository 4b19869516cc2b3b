find_package(draco REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

# The codecs write the kinds of image and mesh that the engine only reads.
gloam_test(io
    SOURCES
        gltf_animation_test.cpp gltf_faults_test.cpp gltf_geometry_test.cpp gltf_materials_test.cpp gltf_test.cpp
        image_test.cpp material_file_test.cpp sample.cpp sky_test.cpp texture_formats_test.cpp
    LIBRARIES
        gloam_io draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        OpenEXR::OpenEXR PkgConfig::webp PNG::PNG rapidcheck)
