find_package(Vulkan REQUIRED)

gloam_layer(gpu
    SOURCES
        adapter.cpp bindless.cpp buffer.cpp check.cpp commands.cpp device.cpp features.cpp image.cpp
        instance.cpp pipelines.cpp swapchain.cpp transfer.cpp vma.cpp
    PUBLIC gloam_core Vulkan::Vulkan
    PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(vma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
