gloam_test(core
    SOURCES cache_test.cpp files_test.cpp jobs_test.cpp reflect_test.cpp
    LIBRARIES gloam_core)
