#include "scene/sky_clock.h"

#include "core/fields.h"

namespace gloam::detail {

SkyProgress SkyClock::follow(const DaySettings& day, const CloudSettings& clouds, double time) {
    if (day.hour != hour_ || day.rate != rate_ || clouds.wind != wind_) {
        check_group("day", day);
        check_group("clouds", clouds);
        at_change_ = at(time);
        changed_at_ = time;
        if (day.hour != hour_) {
            at_change_.day_seconds = 0;
        }
        hour_ = day.hour;
        rate_ = day.rate;
        wind_ = clouds.wind;
    }
    return at(time);
}

SkyProgress SkyClock::at(double time) const {
    const double seconds = time - changed_at_;
    return {at_change_.day_seconds + (rate_ * seconds), at_change_.cloud_drift + (glm::dvec3(wind_) * seconds)};
}

} // namespace gloam::detail
