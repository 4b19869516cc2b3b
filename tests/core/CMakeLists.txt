gloam_test(core
    SOURCES files_test.cpp jobs_test.cpp reflect_test.cpp
    LIBRARIES gloam_core)
