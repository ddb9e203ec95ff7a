#include "graze/chunk.hpp"

#include "base/float_mode.hpp"
#include "base/text.hpp"
#include "world/store/faults.hpp"
#include "world/store/newcomer.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
String fault_of_chunk(List<BodyDef<D>> defs) {
    if (defs.size() > most_slots) return "a world holds at most 67,108,864 bodies";
    Array<std::string_view> names;
    for (std::size_t i = 0; i < defs.size(); ++i) {
        if (const char* fault = defs[i].layer ? fault_of(defs[i]) : "no world has such a layer")
            return text_of("body ", i, ": ", fault);
        if (!defs[i].name.empty()) names.emplace_back(defs[i].name);
    }
    std::sort(names.begin(), names.end());
    const auto repeated = std::adjacent_find(names.begin(), names.end());
    return repeated == names.end() ? String() : text_of("two bodies are named \"", *repeated, "\"");
}

}  // namespace

template <int D>
BodyChunk<D>::BodyChunk(List<BodyDef<D>> bodies) {
    const StandardFloatMode mode;
    PreparedBodies<D>& made = *Counted::make<PreparedBodies<D>>();
    bodies_ = &made;
    made.fault = fault_of_chunk(bodies);
    if (!made.fault.empty()) return;
    made.bodies.reserve(bodies.size());
    for (std::uint32_t place = 0; place < bodies.size(); ++place) {
        const BodyDef<D>& def = bodies[place];
        const Collider<D>& collider = made.bodies.emplace_back(newcomer_of(def)).collider;
        made.layers = made.layers | def.layer | part_layers_of(def.shape);
        if (def.motion == Motion::character) made.characters.push_back({place, def.character, def.walk});
        if (collider.set == Set::fixed) made.fixed.set(place, round_outward(bounds_of(collider)), collider.layer);
    }
    made.fixed.commit();
}

template <int D>
BodyChunk<D>::BodyChunk(const BodyChunk& other) : bodies_(other.bodies_) {
    if (bodies_) bodies_->add_user();
}

template <int D>
BodyChunk<D>::~BodyChunk() {
    if (bodies_) bodies_->drop_user();
}

template <int D>
const char* BodyChunk<D>::error() const {
    return bodies_ && !bodies_->fault.empty() ? bodies_->fault.c_str() : nullptr;
}

template <int D>
std::size_t BodyChunk<D>::size() const {
    return bodies_ ? bodies_->bodies.size() : 0;
}

template class BodyChunk<2>;
template class BodyChunk<3>;

}  // namespace graze
