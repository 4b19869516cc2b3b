target_sources(gloam_api PRIVATE camera_controls.cpp window.cpp)
target_link_libraries(gloam_api PRIVATE gloam_platform gloam_ui)
