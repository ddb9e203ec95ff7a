// What a world keeps from step to step, but for its characters and its history.
#pragma once

#include "base/min_max.hpp"
#include "graze/world.hpp"
#include "math/skin.hpp"
#include "world/store/bodies.hpp"
#include "world/store/inset.hpp"
#include "world/store/layer_rules.hpp"
#include "world/store/materials.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

template <int D>
struct Settings {
    Vec<D> gravity;
    DVec<D> up{};      // at unit length
    DVec<D> origin{};  // the sum of its shifts
    double unit = 1, impact_speed = 1;
    bool sleep = true;
    bool has_up = true;  // it was made with an `up`, or with gravity
    Combine friction_rule = Combine::geometric_mean, bounce_rule = Combine::greatest;
    Materials materials;
};

// Reads the bodies, and says what they are to each other.
template <int D>
struct StoreView {
    const Settings<D>& settings;
    const LayerRules& layers;
    const Bodies<D>& bodies;

    GRAZE_INLINE const Collider<D>& collider(std::uint32_t body) const { return bodies.collider(body); }
    GRAZE_INLINE const Dynamics<D>& dynamics(std::uint32_t body) const { return bodies.dynamics(body); }
    // For a tree: the layers of the bodies that it may meet.
    std::uint64_t layers_met_by(std::uint32_t body) const {
        if (!bodies.part_layers().any()) return layers.matrix()[collider(body).layer];
        return bodies.part_layers().hosts_of(layers.met_by(layers_of(collider(body)).all()));
    }
    Layer layer_of(std::uint32_t body, const Piece& piece) const {
        return role_of(collider(body).shape, piece.part).layer.value_or(Layer{collider(body).layer});
    }
    // These two are for solid pieces of bodies that respond to each other.
    GRAZE_INLINE bool pieces_meet(std::uint32_t a, const Piece& of_a, std::uint32_t b, const Piece& of_b) const {
        return !bodies.part_layers().any() || layers.meet(layer_of(a, of_a).index, layer_of(b, of_b).index);
    }
    GRAZE_INLINE bool piece_meets(std::uint32_t owner, const Piece& piece, std::uint32_t body) const {
        return !bodies.part_layers().any() || layers.any_meet(layer_of(owner, piece), layers_of(collider(body)).solid);
    }

    Skin skin_of(std::uint32_t body) const { return skin_at(widen(collider(body).position), settings.unit); }
    Skin skin_of(std::uint32_t a, std::uint32_t b) const {
        if (collider(a).motion == Motion::fixed) return skin_of(b);
        if (collider(b).motion == Motion::fixed) return skin_of(a);
        return {max_of(skin_of(a).gap, skin_of(b).gap)};
    }

    // How much smaller a body is to what it cannot move. See inset.hpp.
    double inset_depth(std::uint32_t body) const {
        const Collider<D>& own = collider(body);
        const double gap = skin_of(body).gap;
        // What can tip over must keep its footprint.
        if (own.motion < Motion::dynamic || (own.motion == Motion::dynamic && inner_radius(own.shape) < 32 * gap))
            return 0;
        return inset_of(own.shape, gap);
    }
    Shape<D> inset_shape(std::uint32_t body) const { return inset(collider(body).shape, inset_depth(body)); }
    // The same, to another solid that it responds to. Only one of the two is.
    double inset_depth(std::uint32_t body, std::uint32_t other) const {
        const Motion own = collider(body).motion, others = collider(other).motion;
        return own > others || (own == Motion::character && body < other) ? inset_depth(body) : 0;
    }

    // Of two different bodies, with `a` first.
    PairKind kind_of(std::uint32_t a, std::uint32_t b) const {
        const Collider<D>&first = collider(a), &second = collider(b);
        if (first.set == Set::absent || second.set == Set::absent ||
            (first.motion == Motion::fixed && second.motion == Motion::fixed) ||
            (first.flags & second.flags & flag::surplus) != 0 ||
            ((first.flags & second.flags & flag::ignores_some) != 0 && bodies.ignores(pair_key(a, b))))
            return PairKind::unrelated;
        if (has_roles(first.shape) || has_roles(second.shape)) [[unlikely]] {
            if (!layers.any_meet(layers_of(first).solid, layers_of(second).solid))
                return senses_of(a, b) != 0 ? PairKind::sensing : PairKind::unrelated;
        } else {
            if (!layers.meet(first.layer, second.layer)) return PairKind::unrelated;
            if (first.is_trigger() || second.is_trigger()) return PairKind::sensing;
        }
        return first.yields() || second.yields() ? PairKind::responding : PairKind::detected;
    }

    // Of two that are not unrelated: whose trigger can sense the other.
    std::uint8_t senses_of(std::uint32_t a, std::uint32_t b) const {
        const Collider<D>&first = collider(a), &second = collider(b);
        bool of_a = first.is_trigger(), of_b = second.is_trigger();
        if (has_roles(first.shape) || has_roles(second.shape)) [[unlikely]] {
            const BodyLayers own = layers_of(first), other = layers_of(second);
            of_a = layers.any_meet(own.sensing, other.all()), of_b = layers.any_meet(other.sensing, own.all());
        }
        return static_cast<std::uint8_t>((of_a ? sense::of_a : 0) | (of_b ? sense::of_b : 0));
    }

    bool responds(std::uint32_t a, std::uint32_t b) const { return a != b && kind_of(a, b) == PairKind::responding; }

    // Between steps: unless one of the two has been edited since, the last step left a pair in keeping with its bodies.
    bool suits_its_bodies(const Pair& pair) const {
        const bool only_senses = pair.kind == PairKind::sensing;
        if (pair.kind == PairKind::unrelated || pair.kind > PairKind::sensing ||
            pair.inside > (sense::of_a | sense::of_b) || only_senses != (pair.contact_count == 0) ||
            (only_senses && (pair.touching || pair.inside == 0)) || (pair.kind == PairKind::detected && !pair.touching))
            return false;
        if (bodies.is_edited(pair.a()) || bodies.is_edited(pair.b())) return true;
        const PairKind kind = kind_of(pair.a(), pair.b());
        return (only_senses ? kind != PairKind::unrelated : kind == pair.kind) &&
               (pair.inside & ~senses_of(pair.a(), pair.b())) == 0;
    }
};

template <int D>
struct Store {
    Settings<D> settings;
    LayerRules layers;
    Bodies<D> bodies;
    PairStore<D> pairs;

    StoreView<D> view() const { return {settings, layers, bodies}; }

    // What is wrong with the bodies, the pairs or how they fit together, or null. Call it between steps.
    const char* find_fault() const {
        const char* fault = bodies.find_fault();
        return fault ? fault : find_fault_in_pairs();
    }
    const char* find_fault_in_pairs() const;
};

}  // namespace graze::detail
