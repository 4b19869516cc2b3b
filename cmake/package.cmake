# `cmake --install` writes a folder that needs nothing else. See docs/packaging.md.

include(CMakePackageConfigHelpers)

# It brings its own libstdc++ and much else, so it must not land among the system's libraries.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
    set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE ${PROJECT_BINARY_DIR}/installed)
endif()

list(TRANSFORM gloam_layers REPLACE ".+" "$<TARGET_OBJECTS:gloam_\\0>" OUTPUT_VARIABLE objects)
add_library(gloam_archive STATIC ${objects})
set_target_properties(gloam_archive PROPERTIES OUTPUT_NAME gloam LINKER_LANGUAGE CXX)

add_executable(gloam_bundle tools/bundle.cpp)
target_link_libraries(gloam_bundle PRIVATE gloam_export)
gloam_warnings(gloam_bundle)

add_custom_target(gloam_installed)
add_dependencies(gloam_installed gloam_archive gloam_bundle gloam_program)

# The program uses every layer, so the libraries that it links are those that a user's program must.
install(CODE "set(template \"${CMAKE_CURRENT_LIST_DIR}/gloamConfig.cmake.in\")")
install(CODE [[
    set(folder "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
    execute_process(COMMAND "$<TARGET_FILE:gloam_bundle>" "$<TARGET_FILE:gloam_program>" "${folder}"
        OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" "\n        " libraries "${libraries}")
    configure_file("${template}" "${folder}/lib/cmake/gloam/gloamConfig.cmake" @ONLY)
]])
write_basic_package_version_file(gloamConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gloamConfigVersion.cmake DESTINATION lib/cmake/gloam)
install(TARGETS gloam_archive DESTINATION lib)

find_path(GLOAM_GLM glm/glm.hpp REQUIRED)
install(DIRECTORY include/gloam ${GLOAM_GLM}/glm DESTINATION include PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY docs examples sample DESTINATION . PATTERN CMakeLists.txt EXCLUDE PATTERN *~ EXCLUDE)
install(FILES LICENSE README.md DESTINATION .)
