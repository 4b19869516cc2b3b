#include "harness.h"

#include <stb/stb_image_write.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <span>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace peers {
namespace {

using Clock = std::chrono::steady_clock;

int parse_number(const std::string& name, const std::string& text, int least) {
    int value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || value < least) {
        throw std::invalid_argument(name + " must be a whole number of at least " + std::to_string(least));
    }
    return value;
}

double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double nearest_rank(std::vector<double> samples, std::size_t percent) {
    std::ranges::sort(samples);
    return samples[(samples.size() * percent + 99) / 100 - 1];
}

double pipelined_ms(const Driver& driver, int frames) {
    const auto start = Clock::now();
    for (int frame = 0; frame < frames; ++frame) {
        driver.submit_frame();
    }
    driver.wait_for_gpu();
    return ms_since(start) / frames;
}

} // namespace

Options::Options(int argc, char** argv, std::map<std::string, std::string> defaults) : values_(std::move(defaults)) {
    values_.insert(
        {{"width", "1920"}, {"height", "1080"}, {"warm_up", "10"}, {"frames", "100"}, {"pipelined", "0"}, {"png", ""}});
    if (argc < 3) {
        std::ostringstream usage;
        usage << "arguments: lights|instances|instances-lod N";
        for (const auto& [key, value] : values_) {
            usage << " [" << key << '=' << value << ']';
        }
        throw std::invalid_argument(usage.str());
    }
    scene_ = argv[1];
    count_ = parse_number("N", argv[2], 1);
    for (const std::string argument : std::span(argv + 3, argv + argc)) {
        const std::size_t equals = argument.find('=');
        const auto entry = values_.find(argument.substr(0, equals));
        if (equals == std::string::npos || entry == values_.end()) {
            throw std::invalid_argument("unknown option: " + argument);
        }
        entry->second = argument.substr(equals + 1);
    }
}

int Options::number(const std::string& key, int least) const {
    return parse_number(key, text(key), least);
}

void measure(const Driver& driver, const Options& options) {
    const int frames = options.number("frames", 1);
    std::vector<double> frame_ms;
    std::vector<double> submit_ms;
    for (int frame = -options.number("warm_up"); frame < frames; ++frame) {
        const auto start = Clock::now();
        driver.submit_frame();
        const double submitted = ms_since(start);
        driver.wait_for_gpu();
        if (frame >= 0) {
            frame_ms.push_back(ms_since(start));
            submit_ms.push_back(submitted);
        }
    }

    // Engines log to standard output too, so the line is written in one piece.
    std::ostringstream line;
    line << std::fixed << std::setprecision(4) << R"({"bench":)" << std::quoted(options.scene()) << R"(,"engine":)"
         << std::quoted(driver.engine) << R"(,"device":)" << std::quoted(driver.device) << R"(,"size":[)"
         << options.width() << ',' << options.height() << R"(],"frames":)" << frames << R"(,"median_ms":)"
         << nearest_rank(frame_ms, 50) << R"(,"p99_ms":)" << nearest_rank(frame_ms, 99) << R"(,"cpu_ms":)"
         << nearest_rank(submit_ms, 50);
    if (const int burst = options.number("pipelined"); burst > 0) {
        line << R"(,"pipelined_ms":)" << pipelined_ms(driver, burst);
    }
    line << "}\n";
    std::cout << line.str() << std::flush;
}

void write_screenshot(const Options& options, const std::uint8_t* rgba, std::size_t row_bytes) {
    const int width = options.width();
    const int height = options.height();
    std::vector<std::uint8_t> rgb;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const std::uint8_t* pixel = rgba + y * row_bytes + 4 * x;
            rgb.insert(rgb.end(), pixel, pixel + 3);
        }
    }
    const std::string& path = options.text("png");
    if (stbi_write_png(path.c_str(), width, height, 3, rgb.data(), 3 * width) == 0) {
        throw std::runtime_error("cannot write " + path);
    }
}

std::filesystem::path program_folder() {
    return std::filesystem::canonical("/proc/self/exe").parent_path();
}

} // namespace peers
