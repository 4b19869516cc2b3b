#pragma once

#include "level/roles.h"
#include "script/media.h"

#include <map>

namespace gloam::script {

/// A game's voices: those that scripts have started, the music, and those of entities' `sound` components.
class Soundtrack {
public:
    Soundtrack(AudioOutput output, Media& media) : audio(output), media_(&media) {}

    /// Gives the number by which scripts know it. One that `outlasts` its level is left to finish.
    std::int64_t keep(const Voice& voice, bool outlasts);
    /// One that does nothing if it has ended.
    [[nodiscard]] Voice voice(std::int64_t number) const;
    /// Cross-fades to another piece, or to none. The one that is playing goes on.
    std::int64_t set_music(const std::string& sound, const SoundSettings& settings);

    /// Null if the entity has none.
    [[nodiscard]] const level::SoundRole* component(const Entity& entity) const;
    /// A change of only its volume or pitch does not start it again.
    void set_component(const level::SoundRole& role);
    void remove_component(const Entity& entity);

    void step(double seconds);
    /// All but the music, and short sounds that have no place, fades out.
    void end_level();

    Audio audio;

private:
    Media* media_;
    std::map<std::int64_t, std::pair<Voice, bool>> voices_;
    std::int64_t last_number_ = 0;
    std::size_t swept_size_ = 0;
    std::string music_;
    std::int64_t music_number_ = 0;
    std::map<std::uint64_t, std::pair<level::SoundRole, Voice>> components_; ///< By their entities' IDs.
};

} // namespace gloam::script
