#pragma once

// What shaders use to reach resources. No Vulkan here: these appear in structs shared with GLSL.

#include <cstdint>
#include <span>
#include <string_view>

namespace gloam::gpu {

/// The device address of an array of T; of const T if the shader only reads it.
template <class T>
struct Address {
    std::uint64_t value = 0;

    Address operator+(std::uint64_t elements) const { return {value + (elements * sizeof(T))}; }
};

/// An image's place in the table of sampled images.
struct SampledImage {
    std::uint32_t index = 0;
};

/// An image's place in the table of storage images.
struct StorageImage {
    std::uint32_t index = 0;
};

/// Compiled SPIR-V. It is known by its address, so it must outlive the device.
struct Shader {
    std::string_view name;
    std::span<const std::uint32_t> code;
};

/// A file of GLSL, by its path below `src/`.
struct ShaderText {
    std::string_view path;
    std::string_view text;
};

} // namespace gloam::gpu
