# Run as a script: writes the FILES below ROOT into OUTPUT as the span NAME, of TYPE, which HEADER declares.
set(arrays "")
set(entries "")
set(count 0)
foreach(path ${FILES})
    file(READ ${ROOT}/${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND arrays "constexpr char text_${count}[] = \"${bytes}\";\n")
    string(APPEND entries "{\"${path}\", {text_${count}, sizeof(text_${count}) - 1}},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                     "${arrays}constexpr ${TYPE} texts[] = {\n${entries}};\n"
                     "const std::span<const ${TYPE}> ${NAME} = texts;\n")
