#include "physics/backend.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <dlfcn.h>

#define _Bool bool // NOLINT: the next header needs it, and Clang leaves it out of C++
#include <sys/platform/x86.h>

#include <filesystem>
#include <system_error>

namespace gloam::physics {
namespace {

bool processor_is_fit() {
    // All that Jolt was compiled for. Unlike the compiler's own test, this one can be told to hide a feature.
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(F16C) &&
           CPU_FEATURE_ACTIVE(LZCNT) && CPU_FEATURE_ACTIVE(POPCNT);
}

CreateBackend* open_module() {
    if (!processor_is_fit()) {
        throw SystemError("physics needs a processor with AVX2, and this one has none");
    }
    std::error_code unknown;
    const std::filesystem::path beside =
        std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename(GLOAM_JOLT_MODULE);
    // It is never closed, as Jolt's tables serve the whole process.
    void* module = dlopen(exists(beside, unknown) ? beside.c_str() : GLOAM_JOLT_MODULE, RTLD_NOW | RTLD_LOCAL);
    void* symbol = module != nullptr ? dlsym(module, "gloam_create_backend") : nullptr;
    if (symbol == nullptr) {
        throw SystemError(fmt::format("physics needs {} beside the program: {}", GLOAM_JOLT_MODULE, dlerror()));
    }
    return reinterpret_cast<CreateBackend*>(symbol);
}

} // namespace

CreateBackend& load_backend() {
    static CreateBackend* const create = open_module();
    return *create;
}

} // namespace gloam::physics
