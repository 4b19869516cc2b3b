find_package(glm REQUIRED)

# The public headers: all that a user of the library sees.
add_library(gloam_headers INTERFACE)
target_include_directories(gloam_headers INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gloam_headers INTERFACE glm::glm-header-only)
target_compile_features(gloam_headers INTERFACE cxx_std_20)

function(gloam_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Designated initialisers leave fields at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
        # In a batch, GCC takes each source for a header.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
endfunction()

# Makes the current folder the library gloam_NAME. Its headers are reached as "NAME/file.h" through a
# link that only the targets above it are given, so including from a higher layer fails to compile.
function(gloam_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;PUBLIC;PRIVATE")
    set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${include_root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)

    add_library(gloam_${name} STATIC ${layer_SOURCES})
    target_include_directories(gloam_${name} PUBLIC ${include_root})
    target_link_libraries(gloam_${name} PUBLIC gloam_headers ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    gloam_warnings(gloam_${name})
endfunction()

# Compiles files, which may also be binary, into a target. See embed_text.cmake for the arguments.
function(gloam_embed_text target)
    cmake_parse_arguments(PARSE_ARGV 1 text "" "ROOT;HEADER;TYPE;NAME" "FILES")
    list(TRANSFORM text_FILES PREPEND ${text_ROOT}/ OUTPUT_VARIABLE inputs)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_text.cmake)
    string(MAKE_C_IDENTIFIER ${text_NAME} stem)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${stem}.cpp)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DROOT=${text_ROOT} "-DFILES=${text_FILES}" -DHEADER=${text_HEADER} -DTYPE=${text_TYPE}
                -DNAME=${text_NAME} -DOUTPUT=${output} -P ${script}
        DEPENDS ${inputs} ${script}
        COMMENT "Embedding ${text_NAME}"
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
