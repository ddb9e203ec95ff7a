// The friction and the bounce that a world gives to materials, and how those of two surfaces make one.
#pragma once

#include <algorithm>
#include <span>

#include "base/memory.hpp"
#include "graze/world.hpp"
#include "math/vector.hpp"

namespace graze::detail {

template <class Real>
GRAZE_INLINE Real combine(Combine rule, Real a, Real b) {
    if (rule == Combine::greatest) return max_of(a, b);
    if (rule == Combine::geometric_mean) return a == b ? a : std::sqrt(a * b);
    if (rule == Combine::mean) return (a + b) / 2;
    return rule == Combine::least ? min_of(a, b) : a * b;
}

// In order of id. A material that sets nothing is not listed.
class Materials {
public:
    struct Entry {
        std::uint32_t id;
        MaterialDef def;
    };

    std::span<const Entry> all() const { return entries_; }

    MaterialDef operator[](std::uint32_t id) const {
        const auto found = place_for(id);
        return found != entries_.end() && found->id == id ? found->def : MaterialDef{};
    }
    void set(std::uint32_t id, const MaterialDef& def) {
        auto place = place_for(id);
        if (place != entries_.end() && place->id == id) place = entries_.erase(place);
        if (def.friction || def.bounce) entries_.insert(place, {id, def});
    }

private:
    Array<Entry>::const_iterator place_for(std::uint32_t id) const {
        return std::partition_point(entries_.begin(), entries_.end(),
                                    [&](const Entry& entry) { return entry.id < id; });
    }

    Array<Entry> entries_;
};

// For the hash and for writing a snapshot.
void material_fields(const Materials::Entry& entry, auto& visit) {
    visit(entry.id);
    for (const std::optional<float>& value : {entry.def.friction, entry.def.bounce}) {
        visit(value.has_value());
        if (value) visit(*value);
    }
}

}  // namespace graze::detail
