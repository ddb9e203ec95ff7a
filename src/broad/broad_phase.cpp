#include "broad/broad_phase.hpp"

#include <bit>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "base/pages.hpp"
#include "broad/costs.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

namespace {

// Inside out, so that it overlaps nothing that is finite.
template <int D>
Aabb<D> no_box() {
    Aabb<D> box;
    for (int axis = 0; axis < D; ++axis) {
        box.min[axis] = std::numeric_limits<float>::infinity();
        box.max[axis] = -std::numeric_limits<float>::infinity();
    }
    return box;
}

struct Outlook {
    float lead, steps, swerve;
};

// A box that should hold this one from `lead` steps on, for some more, if it goes on as it has since `before`. Its way
// is measured in its own size, or in `least_size`.
template <int D>
GRAZE_INLINE Box4<D> stretched(const Box4<D>& box, const Box4<D>& before, float radius, float least_size,
                               Outlook outlook) {
    using V = Vec4<D>;
    constexpr float longest_way = 12, longest_stride = 2, least_room = 1.0f / 64;
    const V low = (box.min - before.min) * 0.5f, high = (box.max - before.max) * 0.5f, sides = box.max - box.min;
    const V stride = low + high, zero = V::splat(0);
    const V size = top(sides), speed = top(absolute(stride)), growth = top(absolute(high - low));
    const V magnitude = top(absolute(box.min) + absolute(box.max) + absolute(before.min) + absolute(before.max));
    const V measure = highest(size, V::splat(least_size));
    // One that jumped would only gather pairs that it never meets.
    if (magnitude.first() > 1e30f || speed.first() > longest_stride * measure.first()) return box;

    const V steps =
        lowest(V::splat(outlook.steps), measure * longest_way / (speed + measure * 0x1p-10f + V::splat(1e-30f)));
    const V until = steps + V::splat(outlook.lead);
    const V turning = lowest(highest(V::splat(radius) - sides * 0.5f, zero), lowest(until * growth * 3, size));
    const V first = stride * outlook.lead, last = stride * until;
    const V room = turning + until * speed * outlook.swerve + size * least_room;
    return {box.min + lowest(first, last) - room, box.max + highest(first, last) + room};
}

}  // namespace

template <int D>
void BroadPhase<D>::make_slots(std::size_t count) {
    if (count <= tags_.size()) return;
    resize_slots(boxes_, count, no_box<D>());
    resize_slots(stretched_, count, no_box<D>());
    resize_slots(tags_, count, absent);
}

template <int D>
void BroadPhase<D>::stand_still(std::uint32_t id, const Aabb<D>& box, std::uint8_t layer, const Slab<D>& slab) {
    GRAZE_ASSERT(id < tags_.size() && layer < max_layers);
    if (id < slabs_.size() || slab.normal != Vec<D>{}) at_least(slabs_, id + 1)[id] = slab;
    boxes_[id] = stretched_[id] = box;
    tags_[id] = layer;
    arrivals_.add(id, box);
    next_.arrivals.add(id, box);
}

template <int D>
void BroadPhase<D>::Arrivals::add(std::uint32_t id, const Aabb<D>& box) {
    around = count++ == 0 ? box : joined(around, box);
    if (ids.size() < ids.capacity()) ids.push_back(id);
}

template <int D>
void BroadPhase<D>::reserve(std::size_t count) {
    boxes_.reserve(count), stretched_.reserve(count), tags_.reserve(count);
}

template <int D>
void BroadPhase<D>::shrink() {
    // Starting afresh costs a search at once, so it is only for room that is far beyond need.
    if (strays_.capacity() <= 4 * last_mover_count_ + 1024 &&
        kept_.capacity() <= 8 * (kept_.size() + last_mover_count_) + 1024 && foresight_.is_in_round() && !must_search_)
        return;
    BroadPhase fresh;
    fresh.boxes_.swap(boxes_), fresh.stretched_.swap(stretched_), fresh.tags_.swap(tags_);
    fresh.slabs_.swap(slabs_);
    *this = std::move(fresh);
}

// A chunk of a level has many boxes and few movers near it, so those look up their pairs instead.
template <int D>
void BroadPhase<D>::look_from_fewer(const Scene& scene) {
    const auto is_near = [&](std::uint32_t id) { return meet(stretched_[id], arrivals_.around); };
    const auto are_fewer = [&] {
        return cost_of::scan * static_cast<double>(scene.movers.size()) >=
                   cost_of::stray<D> * static_cast<double>(arrivals_.count) ||
               static_cast<std::size_t>(std::count_if(scene.movers.begin(), scene.movers.end(), is_near)) >=
                   arrivals_.count;
    };
    if (arrivals_.ids.size() == arrivals_.count && are_fewer())
        append(strays_, arrivals_.ids);
    else
        std::copy_if(scene.movers.begin(), scene.movers.end(), std::back_inserter(strays_), is_near);
}

template <int D>
void BroadPhase<D>::remove(std::uint32_t id) {
    GRAZE_ASSERT(id < tags_.size());
    boxes_[id] = stretched_[id] = no_box<D>();
    tags_[id] = absent;
}

template <int D>
void BroadPhase<D>::begin_step(const Scene& scene, std::size_t chunks) {
    GRAZE_ASSERT(scene.trees[0]->is_committed() && scene.trees[1]->is_committed());
    must_search_ |= !foresight_.is_in_round() || matrix_ != scene.matrix;
    if (must_search_) matrix_ = scene.matrix;
    const std::size_t count = last_mover_count_ = scene.movers.size();
    at_least(shares_, scene.workers.split(count, 16).chunks);
    for (Share& share : std::span(shares_.data(), chunks)) {
        share.strays.clear();
        make_room(share.strays, count / chunks + 1);
    }
    for (Array<std::uint32_t>* list : {&strays_, &arrivals_.ids, &next_.arrivals.ids, &next_.movers})
        make_room(*list, count + 64);
    const std::size_t id_limit = count == 0 ? 0 : scene.movers.back() + 1;
    make_room(next_.boxes, id_limit), make_room(next_.tags, id_limit);
    hash_.reserve(count);
    // A round's pairs vary with its length, and should not make a steady step allocate.
    const std::size_t room = min_of<std::size_t>(most_kept(scene), 32768);
    for (Array<PairKey>* list : {&kept_, &next_.keys}) make_room(*list, room + room / 4);
    for (Array<PairKey>* list : {&late_, &fresh_, &merged_}) make_room(*list, room / 2);
    for (Share& share : shares_) make_room(share.keys, room / shares_.size());
    search_.reserve(count, kept_.capacity(), scene.workers);

    pass_ = must_search_ && foresight_.steps() != 0 ? Pass::renew_all : Pass::follow;
    if (pass_ == Pass::renew_all) foresight_.begin_round();
    if (must_search_ || foresight_.lead() == 0) return;
    if (foresight_.steps_left() == foresight_.lead()) {
        pass_ = Pass::foresee;
        begin_next_search(scene);
    } else if (foresight_.steps_left() == 0) {
        pass_ = Pass::adopt;
        foresight_.begin_round();
        kept_.swap(next_.keys);
        std::swap(arrivals_, next_.arrivals);
        begin_round();
    }
}

template <int D>
void BroadPhase<D>::begin_next_search(const Scene& scene) {
    ++searches_;
    const std::size_t id_limit = scene.movers.empty() ? 0 : scene.movers.back() + 1;
    next_.movers.assign(scene.movers.begin(), scene.movers.end());
    at_least(next_.boxes, id_limit);
    refill(next_.tags, id_limit, absent);
    next_.arrivals.clear();
    search_.begin(scene.movers.size(), PairQuota(static_cast<std::int64_t>(most_kept(scene))), next_.keys);
}

// A mover that was not foreseen as it is now gets no box, and so strays.
template <int D>
void BroadPhase<D>::adopt(std::span<const std::uint32_t> ids) {
    for (const std::uint32_t id : ids)
        stretched_[id] = id < next_.tags.size() && next_.tags[id] == tags_[id] && tags_[id] != absent ? next_.boxes[id]
                                                                                                      : no_box<D>();
}

template <int D>
void BroadPhase<D>::begin_round() {
    late_.clear();
    for (Array<PairKey>* list : {&late_, &fresh_, &merged_}) make_room(*list, kept_.size() / 2 + 256);
    if (next_.keys.capacity() < kept_.capacity()) next_.keys.clear(), next_.keys.reserve(kept_.capacity());
    hash_is_filled_ = false;
}

template <int D>
void BroadPhase<D>::renew(std::span<const Renewal> renewals, Share& share) {
    const Outlook now{0, static_cast<float>(foresight_.steps()), foresight_.swerve()};
    const Outlook later{static_cast<float>(foresight_.lead()), now.steps, now.swerve};
    const float open_room = min_of(search_.spacing() / 4, 1e29f);
    for (const auto& [box, id, radius, layer] : renewals) {
        GRAZE_ASSERT(id < tags_.size() && layer < max_layers);
        const auto tag = static_cast<std::uint8_t>(layer | moving);
        const bool is_known = std::exchange(tags_[id], tag) == tag;
        const Box4<D> before = is_known ? Box4<D>::load(boxes_[id]) : box, old = Box4<D>::load(stretched_[id]);
        const bool is_held = is_known && old.contains(box);
        // Going further than its own size is a jump, unless that was foreseen or it did so last time too.
        const float least_size = is_held || must_search_ || before.contains(old) ? open_room : 0;
        box.store(boxes_[id]);
        if (pass_ == Pass::foresee) {
            stretched(box, before, radius, least_size, later).store(next_.boxes[id]);
            next_.tags[id] = tag;
            if (is_held) continue;
        }
        stretched(box, before, radius, least_size, now).store(stretched_[id]);
        if (!must_search_) share.strays.push_back(id);
    }
}

template <int D>
double BroadPhase<D>::cost_of_trees(const Scene& scene) const {
    double cost = 0;
    for (const BoxTree<D>* tree : scene.trees)
        cost += cost_of::tree_level * static_cast<double>(std::bit_width(tree->size()));
    return cost;
}

template <int D>
double BroadPhase<D>::cost_of_search(const Scene& scene) const {
    return 1000 + static_cast<double>(scene.movers.size()) * (cost_of::sweep<D> + cost_of_trees(scene)) +
           static_cast<double>(last_pair_count_) * cost_of::found_pair;
}

template <int D>
void BroadPhase<D>::pair_with_trees(const Scene& scene, const BoxSet<D>& set, std::uint32_t id,
                                    Array<PairKey>& keys) const {
    const Aabb<D>& box = set.boxes[id];
    const std::uint64_t layers = scene.matrix[set.layer(id)];
    for (const BoxTree<D>* tree : scene.trees) {
        if (tree->size() == 0) continue;
        // A tree holds the same boxes, and tests them exactly. A mover of the next round may have entered one since.
        tree->overlap(box, layers, [&](std::uint32_t other) {
            GRAZE_ASSERT(tags_[other] < max_layers && meet(box, boxes_[other]));
            if ((layers >> tags_[other] & 1) != 0 && other != id && meets_slab(other, box))
                keys.push_back(pair_key(id, other));
            return true;
        });
    }
}

template <int D>
std::size_t BroadPhase<D>::most_kept(const Scene& scene) const {
    return 4 * scene.movers.size() + 3 * last_pair_count_ + 64;
}

template <int D>
void BroadPhase<D>::advance(const Scene& scene, const BoxSet<D>& set, double budget, Array<PairKey>& keys) {
    const auto pair_with_still = [&](std::uint32_t id, Array<PairKey>& found) {
        pair_with_trees(scene, set, id, found);
    };
    search_.advance({set, scene.matrix, scene.workers, tags_.size(), pair_with_still, cost_of_trees(scene)}, budget,
                    keys);
}

// All at once. Returns false if it gave up.
template <int D>
bool BroadPhase<D>::search(const Scene& scene, const Aabb<D>* boxes, const PairQuota& quota, Array<PairKey>& keys) {
    ++searches_;
    search_.begin(scene.movers.size(), quota, keys);
    advance(scene, {scene.movers, boxes, tags_.data()}, infinity, keys);
    return !search_.has_given_up();
}

// The step that foresees the boxes has had its share. Returns false if it gave up.
template <int D>
bool BroadPhase<D>::advance_next_search(const Scene& scene) {
    const bool is_last = foresight_.steps_left() == 1;
    if (foresight_.lead() == 0 || (pass_ == Pass::foresee && !is_last)) return true;
    const double whole = search_.cost_of_each() * static_cast<double>(next_.movers.size());
    const double slice = is_last ? infinity : whole / (foresight_.lead() - 1);
    advance(scene, {next_.movers, next_.boxes.data(), next_.tags.data()}, slice, next_.keys);
    return !search_.has_given_up();
}

// Returns the cost.
template <int D>
double BroadPhase<D>::pair_with_movers(const Scene& scene, std::uint32_t id, Array<PairKey>& keys) const {
    const Aabb<D> box = stretched_[id];
    const std::uint64_t layers = scene.matrix[tags_[id] % max_layers];
    const auto consider = [&](std::uint32_t other) {
        if (meet(box, stretched_[other]) && other != id && (tags_[other] & moving) != 0 &&
            (layers >> tags_[other] % max_layers & 1) != 0)
            keys.push_back(pair_key(id, other));
    };
    const double scan = cost_of::scan * static_cast<double>(scene.movers.size());
    double cost = hash_is_filled_ ? (cost_of::cell + cost_of::visit) * hash_.cells_under(box) : scan;
    if (cost >= scan) {
        for (const std::uint32_t other : scene.movers) consider(other);
        return scan;
    }
    hash_.search(box, [&](std::uint32_t other) {
        cost += cost_of::visit;
        consider(other);
    });
    return cost;
}

// Returns the cost. If that exceeds the budget, the work is left half done.
template <int D>
double BroadPhase<D>::pair_strays(const Scene& scene, double budget) {
    if (strays_.empty()) return 0;
    const auto count = static_cast<double>(scene.movers.size());
    const double per_tree_search = cost_of_trees(scene);
    if (static_cast<double>(strays_.size()) * (min_of(cost_of::stray<D>, cost_of::scan * count) + per_tree_search) >
        budget)
        return infinity;

    double cost = 0;
    for (const std::uint32_t id : strays_)
        if (hash_is_filled_ && (tags_[id] & moving) != 0) hash_is_filled_ = hash_.add(id, stretched_[id]);
    if (!hash_is_filled_ && cost_of::scan * count > cost_of::stray<D>) {
        hash_.fill({scene.movers, stretched_.data(), tags_.data()}, scene.workers);
        hash_is_filled_ = true;
        cost += cost_of::hash_filing * count;
    }
    const Split split = scene.workers.split(min_of(strays_.size(), scene.movers.size()), 16);
    const double allowance = (budget - cost) / static_cast<double>(split.chunks) * (split.chunks == 1 ? 1 : 2);
    scene.workers.run({strays_.size(), split.chunks}, [&](const Chunk& chunk) {
        Share& share = shares_[chunk.index];
        reuse(share.keys);
        share.cost = 0;
        for (const std::uint32_t id : std::span(strays_).subspan(chunk.begin, chunk.end - chunk.begin)) {
            if (tags_[id] == absent) continue;
            share.cost += pair_with_movers(scene, id, share.keys);
            if ((tags_[id] & moving) != 0) {
                pair_with_trees(scene, {{}, stretched_.data(), tags_.data()}, id, share.keys);
                share.cost += per_tree_search;
            }
            if (share.cost + cost_of::found_pair * static_cast<double>(share.keys.size()) <= allowance) continue;
            share.cost = infinity;
            return;
        }
    });
    fresh_.clear();
    for (const Share& share : std::span(shares_.data(), split.chunks)) cost += share.cost, append(fresh_, share.keys);
    if (cost == infinity) return cost;
    cost += cost_of::found_pair * static_cast<double>(fresh_.size()) +
            2 * cost_of::sifted_pair * static_cast<double>(late_.size());

    search_.sorter().sort(fresh_, tags_.size(), scene.workers);
    std::erase_if(late_, [&](PairKey key) { return !meet(stretched_[first_of(key)], stretched_[second_of(key)]); });
    PairKey* merged = at_least(merged_, late_.size() + fresh_.size());
    late_.assign(merged, std::set_union(late_.begin(), late_.end(), fresh_.begin(), fresh_.end(), merged));
    return cost;
}

// Copies the pairs whose boxes overlap, with no branch on that, and returns their number. `ahead` more follow them.
template <int D>
std::size_t BroadPhase<D>::sift(std::span<const PairKey> pairs, std::size_t ahead, bool any_still, PairKey* out) const {
    const Aabb<D>* boxes = boxes_.data();
    std::size_t count = 0;
    for (const PairKey& pair : pairs) {
        const PairKey key = pair;
        prefetch(boxes + second_of((&pair)[ahead]));
        out[count] = key;
        count += meet(boxes[first_of(key)], boxes[second_of(key)]);
    }
    if (!any_still) return count;
    const auto is_no_pair = [&](PairKey key) {
        const std::uint32_t a = first_of(key), b = second_of(key);
        return ((tags_[a] | tags_[b]) & moving) == 0 || !meets_slab(a, boxes[b]) || !meets_slab(b, boxes[a]);
    };
    return static_cast<std::size_t>(std::remove_if(out, out + count, is_no_pair) - out);
}

template <int D>
void BroadPhase<D>::sift_all(const Scene& scene, Array<PairKey>& keys) {
    GRAZE_ASSERT(is_in_order(kept_) && is_in_order(late_));
    const bool any_still = cost_of_trees(scene) != 0;
    const Split split = scene.workers.split(kept_.size(), 4096);
    at_least(shares_, split.chunks);
    scene.workers.run(split, [&](const Chunk& chunk) {
        constexpr std::size_t block = 256;
        const auto late_from = [&](std::size_t index) {
            if (index == kept_.size()) return late_.end();
            return std::lower_bound(late_.begin(), late_.end(), kept_[index]);
        };
        std::span<const PairKey> kept(kept_.data() + chunk.begin, chunk.end - chunk.begin);
        const auto late_begin = chunk.index == 0 ? late_.begin() : late_from(chunk.begin);
        std::span<const PairKey> late(late_.data() + (late_begin - late_.begin()), late_from(chunk.end) - late_begin);
        Array<PairKey>& out = chunk.index == 0 ? keys : shares_[chunk.index].keys;
        reuse(out);
        while (!kept.empty() || !late.empty()) {
            // At most a block of each list, and all of both up to one key.
            const PairKey limit = min_of(kept.size() > block ? kept[block] : ~PairKey{0},
                                         late.size() > block ? late[block] : ~PairKey{0});
            const auto take = [&](std::span<const PairKey>& list, PairKey* sifted) {
                const auto head = list.first(min_of(list.size(), block));
                const auto end = head.empty() || head.back() < limit
                                     ? head.end()
                                     : std::lower_bound(head.begin(), head.end(), limit);
                const auto count = static_cast<std::size_t>(end - head.begin());
                list = list.subspan(count);
                return sifted + sift(head.first(count), min_of<std::size_t>(list.size(), 48), any_still, sifted);
            };
            PairKey from_kept[block], from_late[block], both[2 * block];
            PairKey *kept_end = take(kept, from_kept), *late_end = take(late, from_late);
            if (late_end == from_late)
                out.insert(out.end(), from_kept, kept_end);
            else
                out.insert(out.end(), both, std::set_union(from_kept, kept_end, from_late, late_end, both));
        }
    });
    for (std::size_t index = 1; index < split.chunks; ++index) append(keys, shares_[index].keys);
}

template <int D>
void BroadPhase<D>::finish_step(const Scene& scene, std::size_t chunks, Array<PairKey>& keys) {
    const bool keeps = foresight_.steps() != 0, begins = std::exchange(must_search_, false);
    double strays = 0;
    if (!begins) {
        look_from_fewer(scene);
        for (const Share& share : std::span(shares_.data(), chunks)) append(strays_, share.strays);
        strays = pair_strays(scene, cost_of_search(scene));
    }
    strays_.clear();
    arrivals_.clear();
    const bool has_pairs =
        keeps && strays != infinity &&
        (begins ? search(scene, stretched_.data(), PairQuota(static_cast<std::int64_t>(most_kept(scene))), kept_)
                : advance_next_search(scene));
    if (!has_pairs) {
        if (keeps)
            foresight_.give_up(cost_of_search(scene));
        else
            foresight_.count_paused_step();
        search(scene, boxes_.data(), PairQuota(), keys);
        last_pair_count_ = keys.size();
        must_search_ = true;
        return;
    }
    if (begins) begin_round();
    sift_all(scene, keys);
    last_pair_count_ = keys.size();
    const auto idle_pairs = static_cast<double>(kept_.size() + late_.size() - keys.size());
    foresight_.count_step(
        cost_of_search(scene),
        idle_pairs * (cost_of::sifted_pair + (begins || pass_ == Pass::adopt ? cost_of::found_pair : 0)), strays);
}

template class BroadPhase<2>;
template class BroadPhase<3>;

}  // namespace graze::detail
