# Run as a script: writes the files REGULAR and BOLD, if they are given, into OUTPUT as `embedded_font`.
foreach(weight REGULAR BOLD)
    set(bytes "")
    if(${weight})
        file(READ ${${weight}} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    endif()
    string(APPEND arrays "constexpr char ${weight}[] = \"${bytes}\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include <span>\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                     "namespace gloam::editor {\n${arrays}"
                     "std::span<const char> embedded_font(bool is_bold) {\n"
                     "return is_bold ? std::span(BOLD, sizeof BOLD - 1) : std::span(REGULAR, sizeof REGULAR - 1);\n}\n}\n")
