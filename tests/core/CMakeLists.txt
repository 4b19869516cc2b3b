gloam_test(core
    SOURCES cache_test.cpp files_test.cpp jobs_test.cpp reflect_test.cpp
    LIBRARIES gloam_core)

file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/gloam/*.h)
file(READ ${PROJECT_SOURCE_DIR}/include/gloam/gloam.h umbrella)
foreach(header ${headers})
    if(NOT header STREQUAL gloam/gloam.h AND NOT umbrella MATCHES "<${header}>")
        message(SEND_ERROR "gloam.h does not include ${header}")
    endif()
endforeach()
