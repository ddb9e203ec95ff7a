#include "broad/broad_phase.hpp"

#include <bit>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "base/pages.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

namespace {

// What things cost, in about nanoseconds.
template <int D>
constexpr double sweep_cost = D == 2 ? 35 : 55;  // for each box
template <int D>
constexpr double stray_cost = D == 2 ? 300 : 600;  // at the least
constexpr double found_pair_cost = 25, sifted_pair_cost = 3, tree_level_cost = 15;
constexpr double filing_cost = 6, cell_cost = 8, visit_cost = 12, scan_cost = 2;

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

// A box that should hold this one for some steps, if it goes on as it has since `before`.
template <int D>
GRAZE_INLINE Box4<D> stretched(const Box4<D>& box, const Box4<D>& before, float radius, float most_steps,
                               float swerve) {
    using V = Vec4<D>;
    constexpr float longest_way = 8, longest_stride = 2, least_room = 1.0f / 64;  // in sizes of the box
    const V low = (box.min - before.min) * 0.5f, high = (box.max - before.max) * 0.5f, sides = box.max - box.min;
    const V stride = low + high, zero = V::splat(0);
    const V size = top(sides), speed = top(absolute(stride)), growth = top(absolute(high - low));
    const V magnitude = top(absolute(box.min) + absolute(box.max) + absolute(before.min) + absolute(before.max));
    // One that jumped, or that outruns its own size, would only gather pairs that it never meets.
    if (magnitude.first() > 1e30f || speed.first() > longest_stride * size.first()) return box;

    const V steps = lowest(V::splat(most_steps), size * longest_way / (speed + size * 0x1p-10f + V::splat(1e-30f)));
    const V turning = lowest(highest(V::splat(radius) - sides * 0.5f, zero), lowest(steps * growth * 3, size));
    const V way = stride * steps, room = turning + steps * speed * swerve + size * least_room;
    return {box.min + lowest(way, zero) - room, box.max + highest(way, zero) + room};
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
    around_arrivals_ = arrivals_++ == 0 ? box : joined(around_arrivals_, box);
    if (!must_search_ && strays_.size() < strays_.capacity()) strays_.push_back(id);
}

template <int D>
void BroadPhase<D>::reserve(std::size_t count) {
    boxes_.reserve(count), stretched_.reserve(count), tags_.reserve(count);
}

template <int D>
void BroadPhase<D>::shrink() {
    BroadPhase fresh;
    fresh.boxes_.swap(boxes_), fresh.stretched_.swap(stretched_), fresh.tags_.swap(tags_);
    fresh.slabs_.swap(slabs_);
    *this = std::move(fresh);
}

// A chunk of a level has many boxes and few movers near it, so those look up their pairs instead.
template <int D>
void BroadPhase<D>::look_from_fewer(const Scene& scene) {
    const bool lists_all = strays_.size() == arrivals_;
    if (lists_all &&
        scan_cost * static_cast<double>(scene.movers.size()) >= stray_cost<D> * static_cast<double>(arrivals_))
        return;
    const auto is_near = [&](std::uint32_t id) { return meet(stretched_[id], around_arrivals_); };
    if (lists_all &&
        static_cast<std::size_t>(std::count_if(scene.movers.begin(), scene.movers.end(), is_near)) >= arrivals_)
        return;
    strays_.clear();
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
    const std::size_t count = scene.movers.size();
    at_least(shares_, chunks);
    for (Share& share : std::span(shares_.data(), chunks)) {
        share.strays.clear();
        make_room(share.strays, count / chunks + 1);
    }
    make_room(strays_, count + 64);
    hash_.reserve(count);
}

template <int D>
void BroadPhase<D>::renew(std::span<const Renewal> renewals, Share& share) {
    const auto steps = static_cast<float>(foresight_.steps());
    const float swerve = foresight_.swerve();
    for (const auto& [box, id, radius, layer] : renewals) {
        GRAZE_ASSERT(id < tags_.size() && layer < max_layers);
        const auto tag = static_cast<std::uint8_t>(layer | moving);
        const Box4<D> before = std::exchange(tags_[id], tag) == tag ? Box4<D>::load(boxes_[id]) : box;
        stretched(box, before, radius, steps, swerve).store(stretched_[id]);
        box.store(boxes_[id]);
        if (!must_search_) share.strays.push_back(id);
    }
}

template <int D>
double BroadPhase<D>::cost_of_trees(const Scene& scene) const {
    double cost = 0;
    for (const BoxTree<D>* tree : scene.trees)
        cost += tree_level_cost * static_cast<double>(std::bit_width(tree->size()));
    return cost;
}

template <int D>
double BroadPhase<D>::cost_of_search(const Scene& scene) const {
    return 1000 + static_cast<double>(scene.movers.size()) * (sweep_cost<D> + cost_of_trees(scene)) +
           static_cast<double>(last_pair_count_) * found_pair_cost;
}

template <int D>
void BroadPhase<D>::pair_with_trees(const Scene& scene, std::uint32_t id, const Aabb<D>& box,
                                    Array<PairKey>& keys) const {
    const std::uint64_t layers = scene.matrix[tags_[id] % max_layers];
    for (const BoxTree<D>* tree : scene.trees) {
        if (tree->size() == 0) continue;
        tree->overlap(box, layers, [&](std::uint32_t other) {
            GRAZE_ASSERT(tags_[other] < max_layers);
            if ((layers >> tags_[other] & 1) != 0 && meet(box, boxes_[other]) && meets_slab(other, box))
                keys.push_back(pair_key(id, other));
            return true;
        });
    }
}

// Returns false if it gave up.
template <int D>
bool BroadPhase<D>::search(const Scene& scene, const Aabb<D>* boxes, PairQuota quota, Array<PairKey>& keys) {
    ++searches_;
    reuse(keys);
    make_room(keys, 2 * scene.movers.size());  // room that is not used costs no memory, whereas each doubling would
    if (cost_of_trees(scene) != 0) {
        const Split split = scene.workers.split(scene.movers.size(), 256);
        at_least(shares_, split.chunks);
        scene.workers.run(split, [&](const Chunk& chunk) {
            Array<PairKey>& found = shares_[chunk.index].keys;
            reuse(found);
            for (std::size_t i = chunk.begin, counted = 0; i < chunk.end; ++i) {
                pair_with_trees(scene, scene.movers[i], boxes[scene.movers[i]], found);
                if (found.size() < counted + 1024) continue;
                quota.spend(found.size() - counted);
                counted = found.size();
                if (quota.is_spent()) return;
            }
        });
        for (const Share& share : std::span(shares_.data(), split.chunks)) append(keys, share.keys);
    }
    sweep_.find_pairs({scene.movers, boxes, tags_.data()}, scene.matrix, scene.workers, quota, keys);
    if (quota.is_spent()) return false;
    sorter_.sort(keys, tags_.size());
    return true;
}

// Returns the cost.
template <int D>
double BroadPhase<D>::pair_with_movers(const Scene& scene, std::uint32_t id) {
    const Aabb<D> box = stretched_[id];
    const std::uint64_t layers = scene.matrix[tags_[id] % max_layers];
    const auto consider = [&](std::uint32_t other) {
        if (meet(box, stretched_[other]) && other != id && (tags_[other] & moving) != 0 &&
            (layers >> tags_[other] % max_layers & 1) != 0)
            fresh_.push_back(pair_key(id, other));
    };
    const double scan = scan_cost * static_cast<double>(scene.movers.size());
    double cost = hash_is_filled_ ? (cell_cost + visit_cost) * hash_.cells_under(box) : scan;
    if (cost >= scan) {
        for (const std::uint32_t other : scene.movers) consider(other);
        return scan;
    }
    hash_.search(box, [&](std::uint32_t other) {
        cost += visit_cost;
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
    if (static_cast<double>(strays_.size()) * (min_of(stray_cost<D>, scan_cost * count) + per_tree_search) > budget)
        return infinity;

    double cost = 0;
    for (const std::uint32_t id : strays_)
        if (hash_is_filled_ && (tags_[id] & moving) != 0) hash_is_filled_ = hash_.add(id, stretched_[id]);
    if (!hash_is_filled_ && scan_cost * count > stray_cost<D>) {
        hash_.fill({scene.movers, stretched_.data(), tags_.data()});
        hash_is_filled_ = true;
        cost += filing_cost * count;
    }
    fresh_.clear();
    for (const std::uint32_t id : strays_) {
        if (tags_[id] == absent) continue;
        cost += pair_with_movers(scene, id);
        if ((tags_[id] & moving) != 0) {
            pair_with_trees(scene, id, stretched_[id], fresh_);
            cost += per_tree_search;
        }
        if (cost + found_pair_cost * static_cast<double>(fresh_.size()) > budget) return infinity;
    }
    cost +=
        found_pair_cost * static_cast<double>(fresh_.size()) + 2 * sifted_pair_cost * static_cast<double>(late_.size());

    sorter_.sort(fresh_, tags_.size());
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
    arrivals_ = 0;
    const auto most_kept = static_cast<std::int64_t>(4 * scene.movers.size() + 3 * last_pair_count_ + 64);
    if (!keeps || strays == infinity || (begins && !search(scene, stretched_.data(), PairQuota(most_kept), kept_))) {
        if (keeps)
            foresight_.give_up(cost_of_search(scene));
        else
            foresight_.count_paused_step();
        search(scene, boxes_.data(), PairQuota(), keys);
        last_pair_count_ = keys.size();
        must_search_ = true;
        return;
    }
    if (begins) {
        late_.clear();
        for (Array<PairKey>* list : {&late_, &fresh_, &merged_}) make_room(*list, 2 * kept_.size() + 256);
        hash_is_filled_ = false;
    }
    sift_all(scene, keys);
    last_pair_count_ = keys.size();
    const auto idle_pairs = static_cast<double>(kept_.size() + late_.size() - keys.size());
    foresight_.count_step(cost_of_search(scene), idle_pairs * (sifted_pair_cost + (begins ? found_pair_cost : 0)),
                          strays);
}

template class BroadPhase<2>;
template class BroadPhase<3>;

}  // namespace graze::detail
