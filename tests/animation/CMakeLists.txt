gloam_test(animation
    SOURCES blend_space_test.cpp clip_player_test.cpp sampling_test.cpp
    LIBRARIES gloam_animation)

gloam_test(animated_model
    SOURCES graph_test.cpp model_test.cpp
    LIBRARIES gloam_internals)
if(TARGET gloam_demo)
    target_sources(animated_model_tests PRIVATE locomotion_test.cpp)
    target_link_libraries(animated_model_tests PRIVATE gloam_demo)
endif()
