#include "script/budget.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>
#include <limits>
#include <utility>

namespace gloam::script {
namespace {

using namespace std::chrono_literals;

/// The index of a block's account follows its bytes.
using Owner = decltype(Account::index);
constexpr std::size_t bytes_per_instruction = 32;
constexpr std::size_t string_overhead = 64;

std::chrono::nanoseconds thread_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

// The first account is the engine's own.
Budget::Budget() : accounts_(1), payer_(&accounts_.front()) {
    begin_step();
}

Account& Budget::open_account() {
    if (accounts_.size() > std::numeric_limits<Owner>::max()) {
        throw Error(fmt::format("a game may have {} script files", std::numeric_limits<Owner>::max()));
    }
    return accounts_.emplace_back(Account{.index = static_cast<Owner>(accounts_.size())});
}

void Budget::begin_step() {
    for (Account& account : accounts_) {
        account.instructions = 0;
        account.time = {};
    }
    charged_thread_time_ = thread_time();
}

void Budget::begin(Account& payer) {
    payer_ = &payer;
    exceeded_ = Limit::none;
    last_charge_ = std::chrono::steady_clock::now();
}

void Budget::end() {
    payer_ = &accounts_.front();
}

void Budget::spend(std::int64_t instructions) {
    charge(std::clamp<std::int64_t>(instructions, 0, 2 * instructions_per_step));
    if (is_exceeded()) {
        throw Error(describe_excess());
    }
}

void Budget::prepay(double milliseconds) {
    spend(std::llround(milliseconds * instructions_per_millisecond));
    prepaid_ += std::chrono::duration_cast<std::chrono::nanoseconds>(milliseconds * 1.0ms);
}

double Budget::spare_work() const {
    const std::int64_t spare = (instructions_per_step * 3 / 4) - payer_->instructions;
    return std::max(static_cast<double>(spare), 0.0) / instructions_per_millisecond;
}

void Budget::charge_time(std::chrono::nanoseconds most) {
    const auto now = std::chrono::steady_clock::now();
    std::chrono::nanoseconds time = now - std::exchange(last_charge_, now);
    if (time > 1ms) {
        // The thread may have been waiting for a core. Its own clock is too slow to read each time.
        const std::chrono::nanoseconds used = thread_time();
        time = std::clamp(used - std::exchange(charged_thread_time_, used), 0ns, time);
    } else {
        charged_thread_time_ += time;
    }
    payer_->time += std::clamp(time - std::exchange(prepaid_, {}), 0ns, most);
    if (payer_->time > time_per_step) {
        exceed(Limit::time);
    }
}

std::string Budget::describe_excess() const {
    if (exceeded_ == Limit::memory) {
        return fmt::format("too much memory: a script may have {} MiB, and all together {}", bytes_per_script >> 20,
                           bytes_in_all >> 20);
    }
    if (exceeded_ == Limit::string) {
        return fmt::format("too much memory: a string may have {} MiB", longest_string >> 20);
    }
    return exceeded_ == Limit::time
               ? fmt::format("it ran too long: a script may take {} ms in one step", time_per_step.count())
               : fmt::format("it ran too long: a script may take {} million instructions in one step",
                             instructions_per_step / 1'000'000);
}

void* Budget::reallocate(void* old, std::size_t old_size, std::size_t size) {
    std::byte* block = nullptr;
    if (size > 0) {
        if (refuses(size, old == nullptr && old_size == LUA_TSTRING)) {
            return nullptr;
        }
        const std::size_t taken = Heap::block_size(size + sizeof(Owner));
        block = heap_.take(taken);
        if (block == nullptr) {
            exceed(Limit::memory);
            return nullptr;
        }
        std::memcpy(block + size, &payer_->index, sizeof(Owner));
        payer_->bytes += taken;
        bytes_ += taken;
        payer_->instructions += static_cast<std::int64_t>(8 + (size / bytes_per_instruction));
    }
    if (old != nullptr) {
        auto* const bytes = static_cast<std::byte*>(old);
        std::copy_n(bytes, std::min(size, old_size), block);
        Owner owner = 0;
        std::memcpy(&owner, bytes + old_size, sizeof(Owner));
        const std::size_t taken = Heap::block_size(old_size + sizeof(Owner));
        accounts_[owner].bytes -= taken;
        bytes_ -= taken;
        heap_.give_back(bytes, taken);
    }
    return block;
}

bool Budget::refuses(std::size_t bytes, bool is_string) {
    // The margin is for garbage, which cannot be collected from here.
    const bool is_too_much = bytes > bytes_per_script || payer_->bytes + bytes > 2 * bytes_per_script;
    if (!may_refuse || (!is_too_much && (!is_string || bytes <= longest_string + string_overhead))) {
        return false;
    }
    exceed(is_too_much ? Limit::memory : Limit::string);
    return true;
}

} // namespace gloam::script
