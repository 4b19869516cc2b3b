# Run as a script: writes the files REGULAR and BOLD into OUTPUT as `embedded_font`.
foreach(weight REGULAR BOLD)
    file(READ ${${weight}} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND arrays "constexpr char ${weight}[] = \"${bytes}\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"ui/fonts.h\"\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                     "namespace gloam::ui {\n${arrays}"
                     "std::span<const char> embedded_font(bool is_bold) {\n"
                     "return is_bold ? std::span(BOLD, sizeof BOLD - 1) : std::span(REGULAR, sizeof REGULAR - 1);\n}\n}\n")
