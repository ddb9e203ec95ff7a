// The pairs of bodies that touch, as the last step left them.
#pragma once

#include <atomic>
#include <mutex>
#include <span>

#include "base/function_ref.hpp"
#include "broad/pair_key.hpp"
#include "world/store/archive.hpp"
#include "world/store/body.hpp"

namespace graze::detail {

enum class PairKind : std::uint8_t {
    unrelated,
    detected,    // two solids that pass through each other: kinematic or static
    responding,  // two solids, at least one of which yields
    sensing,     // nothing solid of the two meets, but a trigger does
};

// Bits for the triggers of a pair's two bodies. A body's trigger is all of it, or its trigger parts together.
namespace sense {
inline constexpr std::uint8_t of_a = 1, of_b = 2;
}

// One way in which two solids touch, or are about to: a normal, and the nearest point that has it.
template <int D>
struct PairContact {
    DVec<D> point_a;
    Vec<D> normal;  // from a towards b
    float distance;
    Piece piece_a, piece_b;
};

template <int D>
inline constexpr int most_points = D == 2 ? 2 : 4;

// What a contact of solids that respond has besides: all its points, and the forces that the solver starts from.
template <int D>
struct PairManifold {
    std::uint8_t count = 1;
    bool touches = true;  // if not, it is speculative, and the game is not told of it
    bool blocks = false;  // it is known to be in the way, rather than a corner that the bodies would clear
    std::array<Vec<D>, most_points<D>> offsets{};  // from the contact's point, which is the first
    std::array<float, most_points<D>> distances{};
    std::array<float, most_points<D>> loads{};  // forces on b, along the normal
    Vec<D> friction{};                          // a force on b
    Turn<D> torque{};                           // on b, against twisting and rolling
    float impulse = 0;                          // over the last step, along the normal
    float rocking = 0;                          // a lever of rolling resistance: see narrow/rocking.hpp
    float drift = 0;  // how far the bodies have moved over each other since its points were found

    GRAZE_INLINE bool is_loaded() const {
        float most = loads[0];
        for (const float load : loads) most = max_of(most, load);
        return most > 0;
    }
};

inline bool are_solid(PairKind kind) {
    return kind == PairKind::detected || kind == PairKind::responding;
}

// `a` is the body of the lower index.
struct Pair {
    PairKey key;
    std::uint32_t first_contact;
    std::uint32_t first_manifold;  // if they respond, each contact has one
    std::uint16_t contact_count;
    PairKind kind;
    bool touching;        // the enter of its solids is reported; if not, the two are only near
    bool held;            // last step's hit is reported, but its closing speed is still to be taken out
    bool crushed;         // a crush is reported, and goes on
    std::uint8_t inside;  // the triggers whose enter is reported

    std::uint32_t a() const { return first_of(key); }
    std::uint32_t b() const { return second_of(key); }
    std::uint32_t other(std::uint32_t body) const { return a() == body ? b() : a(); }
};

// A pair with one of its contacts. What it does not have is null.
template <int D>
struct PairItem {
    const Pair& pair;
    const PairContact<D>* contact;
    const PairManifold<D>* manifold;
};

template <int D>
std::uint64_t hash_of(const PairItem<D>& item);

// In order of key.
template <int D>
struct PairList {
    Array<Pair> pairs;
    Array<PairContact<D>> contacts;
    Array<PairManifold<D>> manifolds;

    std::span<PairContact<D>> contacts_of(const Pair& pair) {
        return {contacts.data() + pair.first_contact, pair.contact_count};
    }
    std::span<const PairContact<D>> contacts_of(const Pair& pair) const {
        return {contacts.data() + pair.first_contact, pair.contact_count};
    }
    std::span<const PairManifold<D>> manifolds_of(const Pair& pair) const {
        if (pair.kind != PairKind::responding) return {};
        return {manifolds.data() + pair.first_manifold, pair.contact_count};
    }
    GRAZE_INLINE PairItem<D> item(const Pair& pair, std::uint32_t i) const {
        return {pair, &contacts[pair.first_contact + i],
                pair.kind == PairKind::responding ? &manifolds[pair.first_manifold + i] : nullptr};
    }
    const Pair* find(PairKey key) const {
        const auto found = std::partition_point(pairs.begin(), pairs.end(), [&](const Pair& p) { return p.key < key; });
        return found != pairs.end() && found->key == key ? &*found : nullptr;
    }
    // Makes the next contacts and manifolds that are added those of `pair`.
    void aim(Pair& pair) const {
        pair.first_contact = static_cast<std::uint32_t>(contacts.size());
        pair.first_manifold = static_cast<std::uint32_t>(manifolds.size());
    }
    void add(const PairItem<D>& item) {
        if (item.contact) contacts.push_back(*item.contact);
        if (item.manifold) manifolds.push_back(*item.manifold);
    }
};

// A pair is live while one of its bodies is a mover. Otherwise it is parked, in lists that no step looks at.
template <int D>
class PairStore {
public:
    using Visit = FunctionRef<void(const PairItem<D>&)>;

    void make_slots(std::size_t slots);
    void reserve(std::size_t slots) { first_parked_.reserve(slots), first_live_.reserve(slots); }
    // Gives back the room that it does not use.
    void shrink();

    // In order of key, but between `unpark` or `add` and the next `sort`.
    const PairList<D>& live() const { return live_; }
    // For the forces that the solver leaves.
    PairManifold<D>& edit_manifold(std::uint32_t index) { return live_.manifolds[index]; }
    // `write` must leave the list in order of key.
    void rewrite_live(FunctionRef<void(PairList<D>&)> write);

    // Parks the live pairs for which `rests` holds.
    void park(FunctionRef<bool(const Pair&)> rests);
    // Moves a body's parked pairs to the end of the live list, and shows each to `seen`.
    void unpark(std::uint32_t body, FunctionRef<void(const Pair&)> seen);
    void add(const Pair& pair);
    void sort();

    // Call when the live pairs are final, so that `for_each_of` has nothing to allocate.
    void finish_step();

    // These show a pair once for each of its contacts, or once if it has none. Many threads may call
    // them at once.
    void for_each_of(std::uint32_t body, Visit visit);
    template <class Show>
    void for_each_live(Show visit) const {
        for (const Pair& pair : live_.pairs) show_live(pair, visit);
    }
    void for_each_parked(Visit visit) const;
    bool any_parked() const { return pool_.count != 0; }

    void shift(const DVec<D>& offset);

    std::uint64_t hash_of_parked() const { return pool_.hash; }

    struct Parked {
        Pair pair;
        std::uint32_t next[2], previous[2];  // in the lists of a and of b
    };
    struct ParkedContact {
        PairContact<D> contact;
        PairManifold<D> manifold;
        std::uint32_t next;
    };
    struct Pool {
        std::uint32_t free_pair = no_index, free_contact = no_index;
        std::size_t count = 0;
        std::uint64_t hash = 0;
    };
    struct Saved {
        PairList<D> live;
        Archive<Parked> parked;
        Archive<ParkedContact> parked_contacts;
        Archive<std::uint32_t> first_parked;
        Pool pool;
    };
    void save(Saved& saved);
    void restore(const Saved& saved);
    void forget_saves();

    // What is wrong with its lists, or null.
    const char* find_fault() const;

private:
    friend struct Saboteur;

    void link_live();
    template <class Show>
    GRAZE_INLINE void show_live(const Pair& pair, Show& visit) const {
        if (pair.contact_count == 0) visit(PairItem<D>{pair, nullptr, nullptr});
        for (std::uint32_t i = 0; i < pair.contact_count; ++i) visit(live_.item(pair, i));
    }
    int side(std::uint32_t node, std::uint32_t body) const { return parked_[node].pair.a() == body ? 0 : 1; }
    void park(const Pair& pair);
    void unlink(std::uint32_t node, std::uint32_t body);
    PairItem<D> item_of(const Pair& pair, std::uint32_t link) const;
    void show(const Parked& parked, Visit visit) const;
    std::uint64_t hash_of_node(const Parked& parked) const;

    PairList<D> live_;
    MirroredVector<Parked> parked_;
    MirroredVector<ParkedContact> parked_contacts_;
    MirroredVector<std::uint32_t> first_parked_;
    Pool pool_;
    Array<std::uint32_t> first_live_, next_live_;  // by second body; made only when someone asks
    std::atomic<bool> is_linked_ = false;
    std::mutex linking_;
    std::size_t unsorted_ = 0;
    Array<Pair> merged_;
};

}  // namespace graze::detail
