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
    a_trigger,
    b_trigger,
    both_triggers,
};

// One way in which two solids touch. Contacts never spin a body, so one point for each normal is enough.
template <int D>
struct PairContact {
    DVec<D> point_a;
    Vec<D> normal;  // from a towards b
    float distance;
    Piece piece_a, piece_b;
    bool armed = false;   // it is known to block, rather than to be a corner that the body would clear
    bool steady = false;  // its normal is the one that it had a step ago
    float impulse = 0;    // last step's, to start the solver from
    Vec<D> friction_impulse{};
};

inline bool are_solid(PairKind kind) {
    return kind == PairKind::detected || kind == PairKind::responding;
}

// `a` is the body of the lower index.
struct Pair {
    PairKey key;
    std::uint32_t first_contact, contact_count;
    PairKind kind;
    bool unreported;  // found as the step began, after an edit
    bool held;        // last step's hit is reported, but its closing speed is still to be taken out
    bool crushed;     // a crush is reported, and goes on

    std::uint32_t a() const { return first_of(key); }
    std::uint32_t b() const { return second_of(key); }
    std::uint32_t other(std::uint32_t body) const { return a() == body ? b() : a(); }
};

// With one of its contacts, or with null if it has none.
template <int D>
std::uint64_t hash_of(const Pair& pair, const PairContact<D>* contact);

// In order of key.
template <int D>
struct PairList {
    std::vector<Pair> pairs;
    std::vector<PairContact<D>> contacts;

    std::span<PairContact<D>> contacts_of(const Pair& pair) {
        return {contacts.data() + pair.first_contact, pair.contact_count};
    }
    std::span<const PairContact<D>> contacts_of(const Pair& pair) const {
        return {contacts.data() + pair.first_contact, pair.contact_count};
    }
    void clear() {
        pairs.clear();
        contacts.clear();
    }
};

// A pair is live while one of its bodies is a mover. Otherwise it is parked, in lists that no step looks at.
template <int D>
class PairStore {
public:
    using Visit = FunctionRef<void(const Pair&, const PairContact<D>*)>;

    void make_slots(std::size_t slots);

    // In order of key, but between `unpark` or `add` and the next `sort`.
    const PairList<D>& live() const { return live_; }
    // For the impulses that the solver leaves.
    PairContact<D>& edit_contact(std::uint32_t index) { return live_.contacts[index]; }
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

    // These show a pair once for each of its contacts, or once with null if it has none. Many threads may call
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
        if (pair.contact_count == 0) visit(pair, nullptr);
        for (const PairContact<D>& contact : live_.contacts_of(pair)) visit(pair, &contact);
    }
    int side(std::uint32_t node, std::uint32_t body) const { return parked_[node].pair.a() == body ? 0 : 1; }
    void park(const Pair& pair);
    void unlink(std::uint32_t node, std::uint32_t body);
    void show(const Parked& parked, Visit visit) const;
    std::uint64_t hash_of_node(const Parked& parked) const;

    PairList<D> live_;
    MirroredVector<Parked> parked_;
    MirroredVector<ParkedContact> parked_contacts_;
    MirroredVector<std::uint32_t> first_parked_;
    Pool pool_;
    std::vector<std::uint32_t> first_live_, next_live_;  // by second body; made only when someone asks
    std::atomic<bool> is_linked_ = false;
    std::mutex linking_;
    std::size_t unsorted_ = 0;
    std::vector<Pair> merged_;
};

}  // namespace graze::detail
