// Copies a program into FOLDER/bin with its libraries and their licences, as `gloam export` does for a game. Prints the
// copied libraries that the program itself links, one a line.
// Usage: gloam_bundle PROGRAM FOLDER

#include "export/elf.h"
#include "export/runtime.h"

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::cerr << "Usage: gloam_bundle PROGRAM FOLDER\n";
        return 2;
    }
    const std::filesystem::path program = argv[1];
    const std::filesystem::path folder = argv[2];
    gloam::Log log(gloam::print_message);
    gloam::shipping::copy_runtime({.program = program, .place = "bin" / program.filename()}, folder, log);
    for (const std::string& name : gloam::shipping::Binary(program).needed()) {
        if (std::filesystem::exists(folder / "lib" / name)) {
            std::cout << name << '\n';
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
