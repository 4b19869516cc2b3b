#include "gpu/features.h"

namespace gloam::gpu {

std::vector<std::pair<std::string_view, VkBool32*>> Features::required() {
    return {
        {"samplerAnisotropy", &v10.features.samplerAnisotropy},
        {"shaderClipDistance", &v10.features.shaderClipDistance},
        {"shaderInt64", &v10.features.shaderInt64},
        {"shaderStorageImageWriteWithoutFormat", &v10.features.shaderStorageImageWriteWithoutFormat},
        {"shaderStorageImageExtendedFormats", &v10.features.shaderStorageImageExtendedFormats},
        {"shaderSampledImageArrayDynamicIndexing", &v10.features.shaderSampledImageArrayDynamicIndexing},
        {"shaderStorageImageArrayDynamicIndexing", &v10.features.shaderStorageImageArrayDynamicIndexing},
        {"bufferDeviceAddress", &v12.bufferDeviceAddress},
        {"scalarBlockLayout", &v12.scalarBlockLayout},
        {"timelineSemaphore", &v12.timelineSemaphore},
        {"hostQueryReset", &v12.hostQueryReset},
        {"runtimeDescriptorArray", &v12.runtimeDescriptorArray},
        {"descriptorBindingPartiallyBound", &v12.descriptorBindingPartiallyBound},
        {"descriptorBindingUpdateUnusedWhilePending", &v12.descriptorBindingUpdateUnusedWhilePending},
        {"descriptorBindingSampledImageUpdateAfterBind", &v12.descriptorBindingSampledImageUpdateAfterBind},
        {"descriptorBindingStorageImageUpdateAfterBind", &v12.descriptorBindingStorageImageUpdateAfterBind},
        {"shaderSampledImageArrayNonUniformIndexing", &v12.shaderSampledImageArrayNonUniformIndexing},
        {"dynamicRendering", &v13.dynamicRendering},
        {"synchronization2", &v13.synchronization2},
        {"maintenance4", &v13.maintenance4},
        {"shaderDemoteToHelperInvocation", &v13.shaderDemoteToHelperInvocation},
    };
}

} // namespace gloam::gpu
