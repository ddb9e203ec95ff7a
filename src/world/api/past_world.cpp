// What a view of the past tells of single bodies.
#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace {

// `then` reads a rewound body, and `now` one of a layer that is not recorded.
template <int D, class Then, class Now>
auto read_past(WorldState<D>* world, const PastMoment<D>& moment, const char* call, Body body, Then then, Now now)
    -> decltype(now(world->collider(0))) {
    const Question<D> question(world, call);
    if (!question.allowed() || !question.check(world->fault_of(moment))) return {};
    if (const RecordedBody<D>* recorded = moment.record->find(body))
        return then(*recorded, Rewound<D>(*moment.record, *recorded, moment.blend).at());
    if (!question.require(world->history->sees_as_now(world->bodies, *moment.record, body),
                          "the body was not there at that tick"))
        return {};
    return now(world->collider(body.index));
}

}  // namespace

template <int D>
const char* PastWorld<D>::error() const {
    return this->state_ ? this->state_->fault_of(this->moment_) : this->moment_.fault;
}

template <int D>
bool PastWorld<D>::contains(Body body) const {
    return !error() && (this->moment_.record->find(body) ||
                        this->state_->history->sees_as_now(this->state_->bodies, *this->moment_.record, body));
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

template class PastWorld<2>;
template class PastWorld<3>;

}  // namespace graze
