#pragma once

// What scripts may use. Instructions and memory are counted, so the same run always ends in the same way. The clock
// catches only what slips through, such as comparing long strings.

#include "script/heap.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>

namespace gloam::script {

inline constexpr std::int64_t instructions_per_step = 30'000'000;
inline constexpr std::chrono::milliseconds time_per_step{500};
/// The price of work whose time is known beforehand.
inline constexpr double instructions_per_millisecond = 50'000;
inline constexpr std::size_t bytes_per_script = 128 << 20;
inline constexpr std::size_t bytes_in_all = 512 << 20;
inline constexpr std::size_t longest_string = 1 << 20;

/// What one script file has used, on all its entities.
struct Account {
    std::uint16_t index = 0;
    std::size_t bytes = 0;
    // In this step.
    std::int64_t instructions = 0;
    std::chrono::nanoseconds time{};
};

class Budget {
public:
    Budget();

    /// Throws `Error` if there are too many.
    Account& open_account();
    void begin_step();

    /// All from now on goes to this account.
    void begin(Account& payer);
    void end();
    [[nodiscard]] Account& payer() const { return *payer_; }

    void charge(std::int64_t instructions) {
        payer_->instructions += instructions;
        if (payer_->instructions > instructions_per_step) {
            exceed(Limit::instructions);
        }
    }
    /// The same, but throws `Error` once any limit is exceeded.
    void spend(std::int64_t instructions);
    /// Spends the price of work that is about to be done. That much of its time is then kept off the clock.
    void prepay(double milliseconds);
    /// In milliseconds: the work that the payer could prepay and still keep a quarter of its instructions.
    [[nodiscard]] double spare_work() const;
    /// For memory that the engine keeps on the payer's behalf for good.
    void charge_bytes(std::size_t bytes) { payer_->bytes += bytes; }
    /// Charges the processor's time since the last call, up to `most`.
    void charge_time(std::chrono::nanoseconds most = std::chrono::hours(1));
    /// Garbage counts, so collect it before believing this.
    [[nodiscard]] bool lacks_memory() const { return payer_->bytes > bytes_per_script || bytes_ > bytes_in_all; }

    enum class Limit { none, instructions, time, memory, string };
    /// The first one holds until the next `begin`.
    void exceed(Limit limit) { exceeded_ = is_exceeded() ? exceeded_ : limit; }
    [[nodiscard]] bool is_exceeded() const { return exceeded_ != Limit::none; }
    [[nodiscard]] std::string describe_excess() const;

    /// Lua's allocator. `old_size` is the new object's type where there is no `old`.
    void* reallocate(void* old, std::size_t old_size, std::size_t size);
    /// A refusal makes Lua jump past C++ destructors, so this is set only while no such frame is on top.
    bool may_refuse = false;

private:
    bool refuses(std::size_t bytes, bool is_string);

    Heap heap_;
    std::deque<Account> accounts_;
    Account* payer_;
    std::size_t bytes_ = 0;
    Limit exceeded_ = Limit::none;
    std::chrono::steady_clock::time_point last_charge_;
    std::chrono::nanoseconds charged_thread_time_{};
    std::chrono::nanoseconds prepaid_{}; ///< Lapses with the next `charge_time`.
};

} // namespace gloam::script
