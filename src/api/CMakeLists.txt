gloam_layer(api
    SOURCES camera_controls.cpp engine.cpp entity.cpp renderer.cpp scene.cpp shader_library.cpp viewport.cpp window.cpp
    PRIVATE gloam_animation gloam_io gloam_platform gloam_render gloam_ui)
add_library(gloam::gloam ALIAS gloam_api)
