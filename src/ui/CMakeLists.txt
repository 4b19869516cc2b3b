find_package(imgui REQUIRED)
find_package(implot REQUIRED)

gloam_layer(ui
    SOURCES blend_plot.cpp context.cpp field_controls.cpp overlay.cpp panel.cpp pass_plot.cpp theme.cpp widgets.cpp
    PUBLIC gloam_platform
    PRIVATE imgui::imgui implot::implot)

find_path(GLOAM_FONTS OpenSans-SemiBold.ttf PATH_SUFFIXES fonts REQUIRED)
gloam_embed_text(gloam_ui ROOT ${GLOAM_FONTS} FILES OpenSans-Regular.ttf OpenSans-SemiBold.ttf
    HEADER ui/fonts.h TYPE gloam::EmbeddedFile NAME gloam::ui::open_sans_files)

# The packaged ImGui needs SDL2, which aborts at start-up unless it can load SDL3. Naming that as a
# dependency lets tools that bundle a program's libraries see it.
find_library(GLOAM_SDL3 SDL3)
if(GLOAM_SDL3 AND LINUX)
    target_link_libraries(gloam_ui PRIVATE -Wl,--push-state,--no-as-needed ${GLOAM_SDL3} -Wl,--pop-state)
endif()
