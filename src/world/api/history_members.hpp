// World's members that keep a history and look into it.
#pragma once

#include "world/api/call.hpp"

namespace graze {

using namespace detail;

template <int D>
Result<> World<D>::keep_history(Layers layers, int ticks) {
    const Change<D> change(state_, "keep_history");
    if (!change.allowed() || !change.require(ticks >= 0 && ticks <= 65536, "a history holds from 0 to 65,536 ticks"))
        return change.error();
    WorldState<D>& world = *state_;
    if (world.history) world.last_record_serial = world.history->last_serial();
    world.history.reset();
    if (ticks != 0)
        world.history.reset(create<History<D>>(layers, static_cast<std::size_t>(ticks), world.last_record_serial));
    world.bodies.keep_history(ticks != 0);
    return {};
}

template <int D>
Result<> World<D>::record(std::int64_t tick) {
    constexpr std::int64_t furthest_tick = std::int64_t{1} << 40;
    const Change<D> change(state_, "record");
    if (!change.allowed() || !change.require(state_->history != nullptr, "call keep_history first") ||
        !change.require(tick >= -furthest_tick && tick <= furthest_tick, "the tick is further from 0 than 2^40"))
        return change.error();
    state_->history->record(state_->bodies, static_cast<double>(tick));
    return {};
}

template <int D>
Result<TickRange> World<D>::recorded_ticks() const {
    if (!state_ || !state_->history || state_->history->size() == 0) return {};
    const History<D>& history = *state_->history;
    return TickRange{history[0].tick, history[history.size() - 1].tick};
}

template <int D>
PastWorld<D> World<D>::at(double tick) const {
    const Question<D> question(state_, "at");
    PastWorld<D> past(state_);
    const Result<TickRange> range = recorded_ticks();
    if (question.allowed() && question.require(static_cast<bool>(range), "no tick is recorded") &&
        question.require(!std::isnan(tick), "the tick is not a number") &&
        question.require(tick >= range->oldest, "the tick is older than the history") &&
        question.require(tick <= range->newest, "the tick is later than the last that was recorded")) {
        const Record<D>& record = state_->history->record_at(tick);
        const double blend = tick == record.tick ? 0 : (tick - record.tick) / (record.next->tick - record.tick);
        past.moment_ = {&record, record.serial, blend, blend == 0 ? 0 : record.next->serial, nullptr};
    } else {
        past.moment_.fault = question.error().message;
    }
    return past;
}

}  // namespace graze
