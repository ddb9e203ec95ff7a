// The public members that keep a history and look into it.
#include "world/checks.hpp"
#include "world/history.hpp"
#include "world/instantiate.hpp"

namespace graze {

using namespace detail;

template <int D>
Result<> World<D>::keep_history(Layers layers, int ticks) {
    const Change<D> change(state_, "keep_history");
    if (!change.allowed() || !change.require(ticks >= 0 && ticks <= 65536, "a history holds from 0 to 65,536 ticks"))
        return change.error();
    state_->history = ticks == 0 ? nullptr : std::make_unique<History<D>>(layers, static_cast<std::size_t>(ticks));
    state_->bodies.history_journal = {};
    state_->history_began = state_->records_made;
    return {};
}

template <int D>
Result<> World<D>::record(std::int64_t tick) {
    constexpr std::int64_t furthest_tick = std::int64_t{1} << 40;
    const Change<D> change(state_, "record");
    if (!change.allowed() || !change.require(state_->history != nullptr, "call keep_history first") ||
        !change.require(tick >= -furthest_tick && tick <= furthest_tick, "the tick is further from 0 than 2^40"))
        return change.error();
    state_->history->record(*state_, static_cast<double>(tick));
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

template <int D>
const char* detail::fault_of(const WorldState<D>& world, const PastMoment<D>& moment) {
    if (!moment.record) return moment.fault;
    const bool kept = moment.serial > world.history_began && moment.record->serial == moment.serial &&
                      (moment.next_serial == 0 || moment.record->next->serial == moment.next_serial);
    return kept ? nullptr : "the tick has left the history";
}

namespace {

// `then` reads a rewound body, and `now` one of a layer that is not recorded.
template <int D, class Then, class Now>
auto read_past(WorldState<D>* world, const PastMoment<D>& moment, const char* call, Body body, Then then, Now now)
    -> decltype(now(world->collider(0))) {
    const Question<D> question(world, call);
    if (!question.allowed() || !question.check(fault_of(*world, moment))) return {};
    if (const RecordedBody<D>* recorded = moment.record->find(body))
        return then(*recorded, Rewound<D>(*moment.record, *recorded, moment.blend).at());
    if (!question.require(is_seen_as_now(*world, *moment.record, body), "the body was not there at that tick"))
        return {};
    return now(world->collider(body.index));
}

}  // namespace

template <int D>
const char* PastWorld<D>::error() const {
    return this->state_ ? fault_of(*this->state_, this->moment_) : this->moment_.fault;
}

template <int D>
bool PastWorld<D>::contains(Body body) const {
    return !error() && (this->moment_.record->find(body) || is_seen_as_now(*this->state_, *this->moment_.record, body));
}

template <int D>
Placed<D> PastWorld<D>::placed(Body body) const {
    const auto then = [&](const RecordedBody<D>& recorded, const ShapeAt<D>& at) {
        const double blend = this->moment_.blend;
        Placed<D> result{recorded.shape, narrow(at.frame.origin), recorded.pose.rotation};
        if (blend != 0 && !(recorded.pose.rotation == recorded.next_pose.rotation))
            result.rotation = rotation_of(basis_between(recorded.pose.rotation, recorded.next_pose.rotation, blend));
        if (recorded.parts == no_index) return result;
        auto& compound = own_geometry<CompoundGeometry<D>>(result.shape);
        for (std::uint32_t i = 0; i < compound.parts.size(); ++i) compound.parts[i].frame = frame_of_part(at.shape, i);
        compound.refit();
        return result;
    };
    return read_past(this->state_, this->moment_, "placed", body, then, [](const Collider<D>& now) {
        return Placed<D>{now.shape, now.position, now.rotation};
    });
}

#define GRAZE_INSTANTIATE(D)                                                           \
    template const char* detail::fault_of(const WorldState<D>&, const PastMoment<D>&); \
    template class PastWorld<D>;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
