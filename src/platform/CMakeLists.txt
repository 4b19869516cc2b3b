find_package(glfw3 3.4 REQUIRED)

gloam_layer(platform
    SOURCES buttons.cpp display.cpp events.cpp gamepads.cpp input.cpp native_window.cpp
    PUBLIC gloam_gpu
    PRIVATE glfw)
target_compile_definitions(gloam_platform PUBLIC GLFW_INCLUDE_NONE GLFW_INCLUDE_VULKAN)
