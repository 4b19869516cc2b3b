gloam_layer(api
    SOURCES camera_controls.cpp engine.cpp entity.cpp renderer.cpp scene.cpp shader_library.cpp viewport.cpp window.cpp
        audio.cpp water.cpp
        actions.cpp animator.cpp bodies.cpp follow_camera.cpp locomotion.cpp physics.cpp player.cpp scene_physics.cpp
        effects/effect.cpp effects/flip_books.cpp effects/ready_made.cpp
        decal.cpp navigation.cpp scatterer.cpp start.cpp terrain.cpp
    PRIVATE gloam_animation gloam_audio gloam_io gloam_navigation gloam_physics gloam_platform gloam_render gloam_ui)
