gloam_layer(api
    SOURCES
        actions.cpp animator.cpp audio.cpp bodies.cpp camera_controls.cpp decal.cpp engine.cpp entity.cpp
        follow_camera.cpp locomotion.cpp navigation.cpp physics.cpp player.cpp renderer.cpp scatterer.cpp scene.cpp
        scene_physics.cpp shader_library.cpp start.cpp terrain.cpp viewport.cpp water.cpp window.cpp
        effects/effect.cpp effects/flip_books.cpp effects/ready_made.cpp
    PRIVATE gloam_animation gloam_audio gloam_io gloam_navigation gloam_physics gloam_platform gloam_render gloam_ui)
