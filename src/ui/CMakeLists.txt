find_package(imgui REQUIRED)
find_package(implot REQUIRED)

find_path(GLOAM_FONTS OpenSans-SemiBold.ttf PATH_SUFFIXES fonts REQUIRED)
set(font_source ${CMAKE_CURRENT_BINARY_DIR}/generated/fonts.cpp)
add_custom_command(OUTPUT ${font_source}
    COMMAND ${CMAKE_COMMAND} -DREGULAR=${GLOAM_FONTS}/OpenSans-Regular.ttf -DBOLD=${GLOAM_FONTS}/OpenSans-SemiBold.ttf
        -DOUTPUT=${font_source} -P ${CMAKE_CURRENT_SOURCE_DIR}/fonts.cmake
    DEPENDS fonts.cmake
    COMMENT "Embedding Open Sans"
    VERBATIM)

gloam_layer(ui
    SOURCES blend_plot.cpp context.cpp field_controls.cpp overlay.cpp panel.cpp pass_plot.cpp theme.cpp widgets.cpp
        ${font_source}
    PUBLIC gloam_platform
    PRIVATE imgui::imgui implot::implot)

# The packaged ImGui needs SDL2, which aborts at start-up unless it can load SDL3. Naming that as a
# dependency lets tools that bundle a program's libraries see it.
find_library(GLOAM_SDL3 SDL3)
if(GLOAM_SDL3 AND LINUX)
    target_link_libraries(gloam_ui PRIVATE -Wl,--push-state,--no-as-needed ${GLOAM_SDL3} -Wl,--pop-state)
endif()
