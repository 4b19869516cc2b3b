find_package(Qhull REQUIRED)

gloam_layer(animation
    SOURCES
        binding.cpp blend_space.cpp clip_player.cpp clip_table.cpp delaunay.cpp gait.cpp graph_player.cpp
        graph_players.cpp layer_player.cpp mixer.cpp parameters.cpp sampling.cpp skeleton.cpp state_player.cpp
    PUBLIC gloam_scene
    PRIVATE Qhull::qhull_r)
