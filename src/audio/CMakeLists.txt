find_package(OpenAL CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

gloam_layer(audio
    SOURCES decoding.cpp mixer.cpp output.cpp sound.cpp synthesis.cpp
    PUBLIC gloam_core
    PRIVATE gloam_io OpenAL::OpenAL PkgConfig::sndfile)
