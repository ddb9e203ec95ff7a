#include "broad/key_sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

namespace {

constexpr int most_digit_bits = 12;
constexpr std::size_t digit_room = std::size_t{2} << most_digit_bits;

// By digits, from the least. No branch depends on a key, and a body with thousands of partners costs nothing extra.
// The first ids differ only in their lowest `first_bits`. `out` is one of the two lists. Returns how many differ.
std::size_t sort_by_digits(std::span<PairKey> keys, PairKey* spare, PairKey* out, int first_bits, int id_bits,
                           std::uint32_t* starts) {
    constexpr std::size_t short_list = 48;
    const std::size_t count = keys.size();
    if (count <= short_list) {
        std::sort(keys.begin(), keys.end());
        const auto end = std::unique(keys.begin(), keys.end());
        if (out != keys.data()) std::copy(keys.begin(), end, out);
        return static_cast<std::size_t>(end - keys.begin());
    }

    const int bits = first_bits + id_bits, widest = min_of(static_cast<int>(std::bit_width(count)), most_digit_bits);
    const int passes = (bits + widest - 1) / widest, digit_bits = (bits + passes - 1) / passes;
    const std::size_t digits = std::size_t{1} << digit_bits, mask = digits - 1;
    const PairKey second_mask = (PairKey{1} << id_bits) - 1;

    // The gap between the two ids is closed meanwhile. Each pass also counts the digits of the next.
    std::fill_n(starts, 2 * digits, 0);
    std::uint32_t* next_counts = starts + digits;
    PairKey *from = keys.data(), *to = spare;
    for (PairKey& key : keys) {
        GRAZE_ASSERT(second_of(key) <= second_mask);
        key = PairKey{first_of(key)} << id_bits | second_of(key);
        ++next_counts[key & mask];
    }
    for (int pass = 0; pass < passes; ++pass) {
        std::uint32_t total = 0;
        for (std::size_t digit = 0; digit < digits; ++digit) {
            starts[digit] = total;
            total += std::exchange(next_counts[digit], 0);
        }
        const int shift = pass * digit_bits;
        for (std::size_t i = 0; i < count; ++i) {
            const PairKey key = from[i], rest = key >> shift;
            to[starts[rest & mask]++] = key;
            if (pass + 1 < passes) ++next_counts[rest >> digit_bits & mask];
        }
        std::swap(from, to);
    }

    std::size_t kept = 0;
    PairKey last = ~PairKey{0};
    for (std::size_t i = 0; i < count; ++i) {
        const PairKey key = from[i];
        out[kept] = key >> id_bits << 32 | (key & second_mask);
        kept += std::exchange(last, key) != key;
    }
    return kept;
}

}  // namespace

// The highest digit first, so that each thread then has buckets of its own.
void KeySorter::sort_on_threads(Array<PairKey>& keys, int id_bits, const Split& split, Workers& workers) {
    constexpr int bucket_bits = 6;
    constexpr std::size_t buckets = 1 << bucket_bits;
    const int first_bits = max_of(id_bits - bucket_bits, 0);
    const auto places_of = [&](std::size_t chunk) { return starts_.data() + chunk * digit_room; };
    const auto keys_of = [&](const Chunk& chunk) {
        return std::span(keys).subspan(chunk.begin, chunk.end - chunk.begin);
    };
    workers.run(split, [&](const Chunk& chunk) {
        std::uint32_t* counts = places_of(chunk.index);
        std::fill_n(counts, buckets, 0);
        for (const PairKey key : keys_of(chunk)) ++counts[first_of(key) >> first_bits];
    });
    std::array<std::uint32_t, buckets + 1> starts{}, kept{};
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        std::uint32_t& total = starts[bucket + 1] = starts[bucket];
        for (std::size_t chunk = 0; chunk < split.chunks; ++chunk)
            total += std::exchange(places_of(chunk)[bucket], total);
    }
    workers.run(split, [&](const Chunk& chunk) {
        std::uint32_t* places = places_of(chunk.index);
        for (const PairKey key : keys_of(chunk)) spare_[places[first_of(key) >> first_bits]++] = key;
    });

    const auto for_each_bucket = [&](const auto& visit) {
        workers.run(split, [&](const Chunk& chunk) {
            for (std::size_t bucket = 0; bucket < buckets; ++bucket)
                if (starts[bucket] >= chunk.begin && starts[bucket] < chunk.end) visit(bucket, chunk);
        });
    };
    for_each_bucket([&](std::size_t bucket, const Chunk& chunk) {
        const std::span<PairKey> own(spare_.data() + starts[bucket], starts[bucket + 1] - starts[bucket]);
        kept[bucket + 1] = static_cast<std::uint32_t>(
            sort_by_digits(own, keys.data() + starts[bucket], own.data(), first_bits, id_bits, places_of(chunk.index)));
    });
    std::partial_sum(kept.begin(), kept.end(), kept.begin());
    for_each_bucket([&](std::size_t bucket, const Chunk&) {
        std::copy_n(spare_.data() + starts[bucket], kept[bucket + 1] - kept[bucket], keys.data() + kept[bucket]);
    });
    keys.resize(kept.back());
}

void KeySorter::reserve(std::size_t keys, const Workers& workers) {
    at_least(starts_, digit_room * workers.split(keys, 4096).chunks);
    spare_.reserve(keys);
}

void KeySorter::sort(Array<PairKey>& keys, std::size_t id_limit, Workers& workers) {
    const int id_bits = static_cast<int>(std::bit_width(id_limit));
    const Split split = workers.split(keys.size(), 4096);
    reserve(keys.capacity(), workers);  // so that it grows only when the keys do
    at_least(spare_, keys.size());
    if (split.chunks > 1)
        sort_on_threads(keys, id_bits, split, workers);
    else
        keys.resize(sort_by_digits(keys, spare_.data(), keys.data(), id_bits, id_bits, starts_.data()));
    GRAZE_ASSERT(is_in_order(keys));
}

}  // namespace graze::detail
