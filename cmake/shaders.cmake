find_program(GLOAM_GLSLC glslc REQUIRED)

# Compiles GLSL files into the target gloam_NAME, and declares them in "generated/NAME_shaders.h".
# `sky.comp` becomes `shaders::sky` and `draw.vert` `shaders::draw_vert`. `tiles.comp+IDS` is compiled
# with IDS defined and becomes `shaders::tiles_ids`. "generated/NAME_shader_list.h" has `shaders::all`.
function(gloam_shaders target)
    string(REGEX REPLACE "^gloam_" "" name ${target})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
    set(declarations "")
    set(definitions "")
    set(addresses "")
    set(outputs "")
    foreach(entry ${ARGN})
        string(REPLACE "+" ";" macros ${entry})
        list(POP_FRONT macros source)
        list(TRANSFORM macros PREPEND -D)
        cmake_path(GET entry FILENAME symbol)
        string(REPLACE ".comp" "" symbol ${symbol})
        string(MAKE_C_IDENTIFIER ${symbol} symbol)
        string(TOLOWER ${symbol} symbol)

        set(output ${folder}/${symbol}.inc)
        add_custom_command(OUTPUT ${output}
            COMMAND ${GLOAM_GLSLC} --target-env=vulkan1.3 -O -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/src ${macros}
                    -MD -MF ${output}.d ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output}
            DEPENDS ${source}
            DEPFILE ${output}.d
            COMMENT "Compiling shader ${entry}"
            VERBATIM)
        list(APPEND outputs ${output})
        string(APPEND declarations "extern const gpu::Shader ${symbol};\n")
        string(APPEND addresses "&${symbol},\n")
        string(APPEND definitions "constexpr std::uint32_t ${symbol}_code[] = {\n#include \"${symbol}.inc\"\n};\n"
                                  "const gpu::Shader ${symbol}{\"${entry}\", ${symbol}_code};\n")
    endforeach()

    file(CONFIGURE OUTPUT ${folder}/${name}_shaders.h
        CONTENT "#pragma once\n#include \"gpu/handles.h\"\nnamespace gloam::shaders {\n${declarations}\
extern const std::span<const gpu::ShaderText> sources;\n}\n")
    file(CONFIGURE OUTPUT ${folder}/${name}_shader_list.h
        CONTENT "#pragma once\n#include \"${name}_shaders.h\"\n#include <array>\nnamespace gloam::shaders {\n\
inline constexpr std::array all{\n${addresses}};\n}\n")
    file(CONFIGURE OUTPUT ${folder}/${name}_shaders.cpp
        CONTENT "#include \"${name}_shaders.h\"\nnamespace gloam::shaders {\n${definitions}}\n")
    target_sources(${target} PRIVATE ${folder}/${name}_shaders.cpp ${outputs})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Embeds the text of all GLSL below the current folder as `shaders::sources`, for compiling at run time.
function(gloam_shader_sources target)
    set(root ${PROJECT_SOURCE_DIR}/src)
    file(GLOB_RECURSE files RELATIVE ${root} CONFIGURE_DEPENDS *.comp *.vert *.frag *.glsl params.h common/*.h)
    gloam_embed_text(${target} ROOT ${root} FILES ${files}
        HEADER render_shaders.h TYPE gloam::gpu::ShaderText NAME gloam::shaders::sources)
endfunction()
