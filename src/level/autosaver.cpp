#include "level/autosaver.h"

#include "level/grids.h"
#include "level/storage.h"

#include <chrono>
#include <utility>
#include <vector>

namespace gloam::level {
namespace {

/// Null for a record that is gone.
using Records = std::vector<std::pair<Id, Json>>;

/// All become roots first, so that their order cannot make a cycle or an orphan on the way.
void take_in(Document& document, Records& records) {
    for (const auto& pair : records) {
        document.exchange(pair.first, Json::object());
    }
    for (auto& [id, record] : records) {
        document.exchange(id, std::move(record));
    }
}

} // namespace

const void* Autosaver::identity_of(const Grid& grid) {
    return std::visit([](const auto& samples) -> const void* { return &samples.data(); }, grid);
}

void Autosaver::start(const Source& source) {
    wait();
    copy_.path = source.path;
    for (const auto& [key, loaded] : source.grids) {
        if (grids_.erase(identity_of(loaded.grid)) > 0) {
            copy_.grids.insert_or_assign(key, Source::LoadedGrid{copy_of(loaded.grid), loaded.digest});
        }
    }
    Records records;
    for (const Id id : std::exchange(records_, {})) {
        const Json* record = source.document.find(id);
        records.emplace_back(id, record != nullptr ? *record : Json());
    }
    writing_ = std::async(std::launch::async,
                          [this, news = std::pair(source.document.header(), std::move(records))]() mutable {
                              if (text_) {
                                  copy_.document = Document(*text_);
                                  text_.reset();
                              }
                              copy_.document.exchange_header(std::move(news.first));
                              take_in(copy_.document, news.second);
                              autosave(copy_.path, store_grids(copy_));
                          });
}

bool Autosaver::is_busy() const {
    return writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Autosaver::wait() const {
    if (writing_.valid()) {
        writing_.wait();
    }
}

void Autosaver::finish() {
    if (writing_.valid()) {
        writing_.get();
    }
}

} // namespace gloam::level
