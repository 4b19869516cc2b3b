#pragma once

#include "support/scratch_folder.h"

#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <vector>

namespace gloam::test {

inline constexpr const char* small_and_validated =
    " --device cpu --validate --size 32x24 --frames 2 --set shadows.resolution=128 ";

struct Outcome {
    int status = 0; ///< 128 or more if a signal ended the program.
    std::string out;
    std::string err;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

testing::Matcher<Outcome> succeeds();
/// Exits with `status` and one line of error that holds `text`, and prints no result.
testing::Matcher<Outcome> fails(int status, const std::string& text);

/// Runs the built program in a folder that starts with `model.gltf` and `model.bin`: a grey triangle, placed
/// twice, that faces the camera `front`, with `back` looking away from it.
class Program : public testing::Test {
public:
    Program();

    /// `gloam` in the script is the program under test.
    [[nodiscard]] Outcome shell(const std::string& script) const;
    [[nodiscard]] Outcome gloam(const std::string& arguments) const { return shell("gloam " + arguments); }
    /// For commands that draw: tiny, on the CPU and under validation, unless the arguments say otherwise.
    [[nodiscard]] Outcome draw(const std::string& command, const std::string& arguments) const;

    /// Replaces the first `from` in `model.gltf`.
    void edit_model(const std::string& from, const std::string& to) const;
    /// The names of all files but the model's, sorted.
    [[nodiscard]] std::vector<std::string> new_files() const;

    static std::filesystem::path source_path(const std::string& path);
    static std::string source_file(const std::string& path);

    ScratchFolder folder;
};

} // namespace gloam::test
