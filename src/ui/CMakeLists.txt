find_package(imgui REQUIRED)
find_package(implot REQUIRED)

gloam_layer(ui
    SOURCES context.cpp field_controls.cpp overlay.cpp panel.cpp pass_plot.cpp theme.cpp widgets.cpp
    PUBLIC gloam_platform
    PRIVATE imgui::imgui implot::implot)
