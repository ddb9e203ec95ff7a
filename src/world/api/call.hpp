// Refusing bad calls. Every check comes before the first change, so a refusal leaves the world as it was.
#pragma once

#include <bit>

#include "base/float_mode.hpp"
#include "base/text.hpp"
#include "world/api/state.hpp"
#include "world/store/faults.hpp"

namespace graze::detail {

// Tells the game's handler "call: cause". A change is also remembered for World::error.
template <int D>
void report_refusal(WorldState<D>& world, const char* call, const char* cause, bool is_change);

// The checks of one public call. Each returns false if the call is refused.
template <int D, bool IsChange>
class Call {
public:
    Call(WorldState<D>* world, const char* name)
        : world_(world), name_(name), charge_(world ? world->account.get() : nullptr) {}

    bool require(bool condition, const char* cause) const { return condition || refuse(cause); }
    // For a cause that is null when all is well.
    bool check(const char* cause) const { return require(!cause, cause); }

    // Whether the world can be changed, or queried, now.
    bool allowed() const {
        return exists() && check(world_->fault_of_def) &&
               require(!world_->is_busy, "a world cannot be changed or queried while it steps") &&
               (!IsChange || require(world_->filters_asking.load(std::memory_order_relaxed) == 0,
                                     "a world cannot be changed from a query's filter"));
    }
    bool knows(Body body) const {
        return exists() && (world_->bodies.contains(body) ||
                            refuse(body ? "the handle is stale: its body was removed" : "the handle is of no body"));
    }
    bool allowed(Body body) const { return allowed() && knows(body); }
    bool knows(Layer layer) const {
        return exists() && require(world_->layers.has(layer), "the world has no such layer");
    }

    bool knows(Layers layers) const {
        return layers.bits == 0 || knows(Layer{static_cast<std::uint8_t>(std::bit_width(layers.bits) - 1)});
    }

    Error error() const { return {IsChange && world_ ? world_->error.data() : cause_}; }

private:
    bool exists() const { return require(world_ != nullptr, "the world was moved from"); }
    bool refuse(const char* cause) const {
        cause_ = cause;
        if (world_) report_refusal(*world_, name_, cause, IsChange);
        return false;
    }

    StandardFloatMode mode_;
    WorldState<D>* world_;
    const char* name_;
    // Questions are many and quick, and keep no memory.
    struct NoCharge {
        explicit NoCharge(Account* /*account*/) {}
    };
    std::conditional_t<IsChange, Charge, NoCharge> charge_;
    mutable const char* cause_ = nullptr;
};
template <int D>
using Change = Call<D, true>;
template <int D>
using Question = Call<D, false>;

}  // namespace graze::detail
