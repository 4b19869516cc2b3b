find_package(libjpeg-turbo REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)

# The codecs write the kinds of image that the engine only reads.
gloam_test(io
    SOURCES gltf_faults_test.cpp gltf_test.cpp image_test.cpp sample.cpp
    LIBRARIES gloam_io libjpeg-turbo::turbojpeg nlohmann_json::nlohmann_json OpenEXR::OpenEXR PNG::PNG rapidcheck)
