// Finds the overlaps among the boxes of one column, by sweeping along it.
#pragma once

#include <array>
#include <span>

#include "base/memory.hpp"
#include "broad/box_set.hpp"
#include "broad/pair_key.hpp"
#include "broad/pair_quota.hpp"
#include "broad/scan_kernel.hpp"

namespace graze::detail {

// A box's place in a column: its id above four bits of flags.
namespace entry {
inline constexpr std::uint32_t starts_across = 1, starts_deep = 2;  // this is its first column on that axis
inline constexpr std::uint32_t starts_here = starts_across | starts_deep;
inline constexpr std::uint32_t guest = 4;  // its overlaps with other guests are known already
inline constexpr int index_shift = 4;
}  // namespace entry

template <int D>
class Column {
public:
    // Appends to `keys` each pair whose overlap begins in this column. `axis` runs along it.
    void find_pairs(const BoxSet<D>& set, std::span<const std::uint32_t> entries, int axis, const LayerMatrix& matrix,
                    PairQuota& quota);

    Array<PairKey> keys;
    std::size_t scanned = 0;  // boxes tested, for choosing the width of columns

private:
    // A layer that ignores itself is a group of its own, which is never tested against itself. The rest share one.
    struct Group {
        std::uint32_t begin, end;
        std::uint64_t layers, meets;
        bool guests;
        float low, high;  // of where its boxes start
        float scale;      // from a place along the column to a bucket
        bool sorted;      // exactly, since buckets were too crowded

        std::uint32_t size() const { return end - begin; }
        std::uint32_t bucket(float place) const;
    };
    struct Tag {
        std::uint32_t id;
        std::uint8_t layer, flags;
    };

    void form_groups(const BoxSet<D>& set, std::span<const std::uint32_t> entries, const LayerMatrix& matrix);
    void lay_out(Group& group, const BoxSet<D>& set, const std::uint32_t* entries);
    std::uint32_t first_from(const Group& group, float place) const;
    std::uint32_t first_after(const Group& group, float place) const;
    template <class Accept>
    void scan(const Group& queries, const LayerMatrix& matrix, Accept accept);
    void sweep_within(const Group& group, const LayerMatrix& matrix);
    void sweep_between(const Group& a, const Group& b, const LayerMatrix& matrix);

    int axis_ = 0;
    PairQuota* quota_ = nullptr;
    BoxLanes<D> lanes_{};
    Array<Group> groups_;
    Array<float> faces_;
    Array<Tag> tags_;
    Array<std::uint32_t> grouped_, buckets_, bucket_starts_, order_;
    Array<ScanRange> ranges_;
    Array<ScanMatch> matches_;
    Array<PairKey> found_;
};

}  // namespace graze::detail
