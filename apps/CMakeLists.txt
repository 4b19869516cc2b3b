add_subdirectory(gloam)
