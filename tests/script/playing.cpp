#include "script/playing.h"

#include <chrono>
#include <cmath>

namespace gloam::test {

Playing::Playing()
    : engine({.cache_folder = "", .threads = 1, .on_message = [this](Severity severity, std::string_view text) {
                  if (severity != Severity::note) {
                      warnings_.emplace_back(text);
                  } else if (!text.ends_with(" is reloaded")) {
                      const std::size_t colon = text.find(": ");
                      printed.emplace_back(text.substr(colon != std::string_view::npos ? colon + 2 : 0));
                  }
              }}) {}

void Playing::open(const std::string& script, const std::string& entities, const std::string& header) {
    folder.write("main.lua", script);
    folder.write("main.gloam", R"({"format": "gloam level", "version": 1, )" + header + (header.empty() ? "" : ",") +
                                   R"("entities": [{"id": 1, "name": "Main", "script": "main.lua"})" +
                                   (entities.empty() ? "" : ",") + entities + "]}");
    printed.clear();
    game.emplace(engine, folder / "main.gloam");
}

void Playing::run(double seconds, double frames_per_second) {
    game->update({});
    for (auto frames = std::lround(seconds * frames_per_second); frames > 0; --frames) {
        game->update({.seconds = 1 / frames_per_second, .input = input});
        input.begin_frame();
    }
}

void Playing::check(const std::string& body, const std::string& entities, const std::string& header) {
    open("function start(self) " + body + R"(
          game.quit()
        end
        function near(a, b, margin)
          local gap = type(a) == "number" and math.abs(a - b) or a:distance(b)
          if not (gap <= (margin or 1e-5)) then error(tostring(a) .. " is not " .. tostring(b), 2) end
        end
        function fails(text, work, ...)
          local ok, problem = pcall(work, ...)
          if ok or not problem:find(text, 1, true) then error("unexpected: " .. tostring(problem), 2) end
        end)",
         entities, header);
    for (int second = 0; second < 20 && !game->has_ended() && warnings_.empty(); ++second) {
        run(1);
    }
    EXPECT_TRUE(game->has_ended());
}

void Playing::save(const std::string& file, const std::string& text) {
    folder.write(file, text);
    std::filesystem::last_write_time(folder / file,
                                     std::filesystem::last_write_time(folder / file) + std::chrono::seconds(++saves_));
    run(0.3);
}

} // namespace gloam::test
