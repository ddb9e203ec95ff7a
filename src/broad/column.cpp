#include "broad/column.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

namespace {

constexpr std::uint32_t few = 8;  // a group this small is tested whole
constexpr int group_kinds = 2 * (max_layers + 1);

bool has(std::uint64_t layers, std::uint8_t layer) {
    return (layers >> layer & 1) != 0;
}

// Vec's operator[] branches on the axis, which is known only at run time here.
template <int D>
float Vec<D>::*member_for(int axis) {
    if constexpr (D == 3)
        if (axis == 2) return &Vec<D>::z;
    return axis == 0 ? &Vec<D>::x : &Vec<D>::y;
}

}  // namespace

// A group has as many buckets as boxes. Halving first keeps the difference finite.
template <int D>
GRAZE_INLINE std::uint32_t Column<D>::Group::bucket(float place) const {
    const float share = (min_of(max_of(place, low), high) * 0.5f - low * 0.5f) * scale;
    return min_of(static_cast<std::uint32_t>(static_cast<std::int32_t>(share)), size() - 1);
}

template <int D>
void Column<D>::form_groups(const BoxSet<D>& set, std::span<const std::uint32_t> entries, const LayerMatrix& matrix) {
    const auto along = member_for<D>(axis_);
    const auto kind_of = [&](std::uint32_t entry) {
        const std::uint8_t layer = set.layer(entry >> entry::index_shift);
        return 2 * (has(matrix[layer], layer) ? 0 : layer + 1) + ((entry & entry::guest) != 0);
    };
    std::array<std::uint8_t, group_kinds> group_of{};  // counted from 1
    groups_.clear();
    // Runs of one kind are long, so their sums stay in registers.
    for (std::size_t i = 0; i < entries.size();) {
        const int kind = kind_of(entries[i]);
        if (group_of[kind] == 0) {
            groups_.push_back({0, 0, 0, 0, kind % 2 != 0, unlimited, -unlimited, 0, false});
            group_of[kind] = static_cast<std::uint8_t>(groups_.size());
        }
        Group& group = groups_[group_of[kind] - 1];
        const std::uint8_t layer = set.layer(entries[i] >> entry::index_shift);
        const std::size_t first = i;
        float low = group.low, high = group.high;
        for (; i < entries.size(); ++i) {
            const std::uint32_t id = entries[i] >> entry::index_shift;
            prefetch(set.boxes + (entries[min_of(i + 24, entries.size() - 1)] >> entry::index_shift));
            if (set.layer(id) != layer || ((entries[i] ^ entries[first]) & entry::guest) != 0) break;
            low = min_of(low, set.boxes[id].min.*along);
            high = max_of(high, set.boxes[id].min.*along);
        }
        group.low = low;
        group.high = high;
        group.end += static_cast<std::uint32_t>(i - first);
        group.layers |= std::uint64_t{1} << layer;
        group.meets |= matrix[layer];
    }
    if (groups_.size() == 1) return;

    std::uint32_t begin = 0;
    for (Group& group : groups_) {
        group.begin = begin;
        begin += group.end;
        group.end = group.begin;
    }
    at_least(grouped_, entries.size());
    for (const std::uint32_t entry : entries) grouped_[groups_[group_of[kind_of(entry)] - 1].end++] = entry;
}

// Counts the group's boxes into buckets along the column. No finer order is needed, unless an outlier has squeezed them
// all into a few buckets.
template <int D>
void Column<D>::lay_out(Group& group, const BoxSet<D>& set, const std::uint32_t* entries) {
    GRAZE_ASSERT(group.size() != 0 && group.low <= group.high);
    const auto along = member_for<D>(axis_);
    const auto start_of = [&](std::uint32_t entry) { return set.boxes[entry >> entry::index_shift].min.*along; };
    const std::uint32_t size = group.size();
    const float span = group.high * 0.5f - group.low * 0.5f;
    group.scale = span > 1e-20f ? static_cast<float>(size) / span : 0;
    const Group fixed = group;

    std::uint32_t* starts = bucket_starts_.data() + group.begin;
    std::uint32_t* buckets = buckets_.data();
    std::fill_n(starts, size, 0u);
    std::uint64_t crowding = 0;
    for (std::uint32_t i = 0; i < size; ++i) {
        buckets[i] = fixed.bucket(start_of(entries[i]));
        crowding += starts[buckets[i]]++;
    }
    const auto put = [&, lanes = lanes_, tags = tags_.data()](std::uint32_t entry, std::uint32_t place) {
        const std::uint32_t id = entry >> entry::index_shift;
        for (int axis = 0; axis < D; ++axis) {
            lanes.min[axis][place] = set.boxes[id].min[axis];
            lanes.max[axis][place] = set.boxes[id].max[axis];
        }
        tags[place] = {id, set.layer(id), static_cast<std::uint8_t>(entry & entry::starts_here)};
    };

    group.sorted = group.scale != 0 && crowding > std::uint64_t{32} * size;
    if (group.sorted) {
        std::uint32_t* order = at_least(order_, size);
        std::copy_n(entries, size, order);
        std::sort(order, order + size, [&](std::uint32_t a, std::uint32_t b) { return start_of(a) < start_of(b); });
        for (std::uint32_t i = 0; i < size; ++i) put(order[i], group.begin + i);
        return;
    }
    std::uint32_t end = group.begin;
    for (std::uint32_t i = 0; i < size; ++i) starts[i] = end += starts[i];
    for (std::uint32_t i = 0; i < size; ++i) put(entries[i], --starts[buckets[i]]);
}

// No box before this one starts at or after `place`.
template <int D>
GRAZE_INLINE std::uint32_t Column<D>::first_from(const Group& group, float place) const {
    if (place > group.high) return group.end;
    if (!group.sorted) return bucket_starts_[group.begin + group.bucket(place)];
    const float* starts = lanes_.min[axis_];
    return static_cast<std::uint32_t>(std::lower_bound(starts + group.begin, starts + group.end, place) - starts);
}

// Every box from this one on starts after `place`.
template <int D>
GRAZE_INLINE std::uint32_t Column<D>::first_after(const Group& group, float place) const {
    if (place < group.low) return group.begin;
    if (!group.sorted) {
        const std::uint32_t next = group.begin + group.bucket(place) + 1;
        return next < group.end ? bucket_starts_[next] : group.end;
    }
    const float* starts = lanes_.min[axis_];
    return static_cast<std::uint32_t>(std::upper_bound(starts + group.begin, starts + group.end, place) - starts);
}

template <int D>
template <class Accept>
void Column<D>::scan(const Group& queries, const LayerMatrix& matrix, Accept accept) {
    constexpr std::size_t batch = 256;
    ScanMatch* matches = at_least(matches_, batch + tags_.size() / 8 + 2);
    const Tag* tags = tags_.data();
    for (std::uint32_t query = queries.begin; query < queries.end && !quota_->is_spent();) {
        const std::size_t count =
            GRAZE_DISPATCH(scan_ranges<D>(lanes_, ranges_.data(), query, queries.end, matches, batch));
        GRAZE_ASSERT(count < matches_.size());
        // How many lanes a match has, and whether each counts, are coin tosses. So every round takes one lane of each
        // match that has any left, with no branch.
        PairKey* const found = at_least(found_, 8 * matches_.size());
        PairKey* end = found;
        for (std::size_t left = count; left != 0;) {
            for (const ScanMatch match : std::span(matches, std::exchange(left, 0))) {
                const std::uint32_t other = match.first + static_cast<std::uint32_t>(std::countr_zero(match.lanes));
                const Tag a = tags[match.query], b = tags[other];
                *end = pair_key(a.id, b.id);
                end += int{(a.flags | b.flags) == entry::starts_here} & int{has(matrix[a.layer], b.layer)} &
                       int{accept(match.query, other)};
                const std::uint32_t rest = match.lanes & (match.lanes - 1);
                matches[left] = {match.query, match.first, rest};
                left += rest != 0;
            }
        }
        keys.insert(keys.end(), found, end);
        quota_->spend(static_cast<std::size_t>(end - found));
    }
}

template <int D>
void Column<D>::sweep_within(const Group& group, const LayerMatrix& matrix) {
    const Group fixed = group;
    const float* ends = lanes_.max[axis_];
    std::size_t tests = 0;
    for (std::uint32_t i = fixed.begin; i < fixed.end; ++i) {
        ranges_[i] = {i + 1, first_after(fixed, ends[i])};
        tests += ranges_[i].end - ranges_[i].begin;
    }
    scanned += tests;
    scan(group, matrix, [](std::uint32_t, std::uint32_t) { return true; });
}

// A pair is found by whichever of the two starts first.
template <int D>
void Column<D>::sweep_between(const Group& a, const Group& b, const LayerMatrix& matrix) {
    if (b.size() < a.size()) return sweep_between(b, a, matrix);
    const float *starts = lanes_.min[axis_], *ends = lanes_.max[axis_];
    if (a.size() <= few) {
        for (std::uint32_t i = a.begin; i < a.end; ++i) ranges_[i] = {b.begin, first_after(b, ends[i])};
        return scan(a, matrix, [](std::uint32_t, std::uint32_t) { return true; });
    }
    const auto aim = [&](const Group& queries, const Group& targets) {
        for (std::uint32_t i = queries.begin; i < queries.end; ++i) {
            ranges_[i] = {first_from(targets, starts[i]), first_after(targets, ends[i])};
            scanned += ranges_[i].end - ranges_[i].begin;
        }
    };
    aim(a, b);
    scan(a, matrix, [&](std::uint32_t i, std::uint32_t j) { return starts[i] <= starts[j]; });
    aim(b, a);
    scan(b, matrix, [&](std::uint32_t i, std::uint32_t j) { return starts[i] < starts[j]; });
}

template <int D>
void Column<D>::find_pairs(const BoxSet<D>& set, std::span<const std::uint32_t> entries, int axis,
                           const LayerMatrix& matrix, PairQuota& quota) {
    GRAZE_ASSERT(axis >= 0 && axis < D);
    if (entries.size() < 2 || quota.is_spent()) return;
    quota_ = &quota;
    axis_ = axis;
    form_groups(set, entries, matrix);
    const std::uint32_t* grouped = groups_.size() == 1 ? entries.data() : grouped_.data();

    const std::size_t size = entries.size(), stride = size + 8;
    float* faces = at_least(faces_, 2 * D * stride);
    for (int i = 0; i < D; ++i) {
        lanes_.min[i] = faces + 2 * i * stride;
        lanes_.max[i] = lanes_.min[i] + stride;
    }
    at_least(tags_, size);
    at_least(buckets_, size);
    at_least(bucket_starts_, size);
    at_least(ranges_, size);

    const auto meet = [](const Group& a, const Group& b) {
        return (a.meets & b.layers) != 0 && !(a.guests && b.guests);
    };
    for (Group& group : groups_)
        if (std::any_of(groups_.begin(), groups_.end(), [&](const Group& other) { return meet(group, other); }))
            lay_out(group, set, grouped + group.begin);
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        if (meet(groups_[i], groups_[i])) sweep_within(groups_[i], matrix);
        for (std::size_t j = 0; j < i; ++j)
            if (meet(groups_[i], groups_[j])) sweep_between(groups_[i], groups_[j], matrix);
    }
}

template class Column<2>;
template class Column<3>;

}  // namespace graze::detail
