// Rules out most of the separating axes of two hulls, in floats. For kernels.
//
// Any vertex of the other hull that lies deep under a face shows that the overlap along its normal is at least that
// deep. If one vertex lies deep under both faces of an edge, the same holds for every direction between their normals.
#pragma once

#include "convex/hull.hpp"
#include "simd/vec3x8.hpp"

GRAZE_KERNEL_BEGIN

// How far each vertex of a hull lies behind its centre, as seen along a unit direction.
class Lags {
public:
    static constexpr float error = 0x1p-21F;

    GRAZE_INLINE Lags(const HullLanes& hull, const DVec3& direction) : count_(hull.vertices.size()) {
        const Vec3x8 back = splat8(-direction);
        Float8 least = splat8(0);
        for (std::size_t i = 0; i < count_; ++i) {
            const HullLanes::Vertices& block = hull.vertices[i];
            lags_[i] = dot({load8(block.x), load8(block.y), load8(block.z)}, back);
            least = min8(least, lags_[i]);
        }
        lead_ = -least_of(least);
    }

    // How far the foremost is ahead.
    GRAZE_INLINE float lead() const { return lead_; }

    // A bit for each vertex that is at most `depth` behind the foremost.
    GRAZE_INLINE std::uint64_t within(float depth) const {
        std::uint64_t found = 0;
        for (std::size_t i = count_; i-- > 0;) found = found << 8 | bits(lags_[i] <= splat8(depth - lead_));
        return found;
    }

private:
    Float8 lags_[HullLanes::most_vertices / 8];
    std::size_t count_;
    float lead_;
};

// Up to 32 edges of one hull: the two ends of each, and the normals on its two sides.
struct EdgeLanes {
    static constexpr int capacity = 32;
    enum Row { start = 0, end = 3, left = 6, right = 9 };

    float rows[12][capacity + 8];
    std::uint8_t index[HullLanes::most_edges + 1];
    int count;

    GRAZE_INLINE Vec3x8 block(Row row, int first) const {
        return {load8(rows[row] + first), load8(rows[row + 1] + first), load8(rows[row + 2] + first)};
    }
    GRAZE_INLINE Vec3x8 spread(Row row, int i) const {
        return {splat8(rows[row][i]), splat8(rows[row + 1][i]), splat8(rows[row + 2][i])};
    }
};

// One hull's faces and edges against the other's vertices, in the coordinates of its lanes.
class HullSieve {
public:
    double unit;             // the length that the coordinates count in
    float error;             // of a height or a depth
    Vec3x8 axes[3], offset;  // what takes the other's lanes here: these are turned, times `ratio`, and moved
    float ratio;

    GRAZE_INLINE HullSieve(const Convex<3>& own, const Convex<3>& other, const DVec3& to_other)
        : unit(own.hull->lanes.radius * own.size[0]),
          per_unit_(1 / unit),
          own_(own.hull->lanes),
          other_(other.hull->lanes) {
        const DVec3 apart = own.frame.basis.to_local(to_other) * per_unit_;
        for (int i = 0; i < 3; ++i) axes[i] = splat8(own.frame.basis.to_local(other.frame.basis.axis[i]));
        offset = splat8(apart);
        ratio = static_cast<float>(other_.radius * other.size[0] * per_unit_);
        error = 0x1p-18F * (1 + ratio + static_cast<float>(largest_component(apart)));
    }

    GRAZE_INLINE Vec3x8 turned(const Vec3x8& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }

    // Chooses vertices of the other hull, at least one. Any choice is safe. False if there are too many.
    GRAZE_INLINE bool choose_vertices(std::uint64_t chosen) {
        float placed[3][HullLanes::most_vertices];
        int first = 0;
        for (const HullLanes::Vertices& block : other_.vertices) {
            const Vec3x8 at = turned({load8(block.x), load8(block.y), load8(block.z)}) * splat8(ratio) + offset;
            store8(placed[0] + first, at.x), store8(placed[1] + first, at.y), store8(placed[2] + first, at.z);
            first += 8;
        }
        const int count = std::popcount(chosen);
        if (count > most_chosen) return false;
        group_count_ = (count + 3) / 4;
        const std::uint64_t last = std::bit_floor(chosen);
        for (int group = 0; group < group_count_; ++group) {
            const auto take = [&](float(&vertex)[3]) {
                const int i = std::countr_zero(chosen | last);
                chosen &= chosen - 1;
                vertex[0] = placed[0][i], vertex[1] = placed[1][i], vertex[2] = placed[2][i];
            };
            take(chosen_[group][0]), take(chosen_[group][1]), take(chosen_[group][2]), take(chosen_[group][3]);
        }
        return true;
    }

    GRAZE_INLINE void measure_faces() {
        const int blocks = block_count();
        for (int block = 0; block < blocks; ++block) deepest_[block] = splat8(-unlimited);
        Float8* next = depths_;
        for (int group = 0; group < group_count_; ++group) {
            const auto spread = [&](int i) {
                return Vec3x8{splat8(chosen_[group][i][0]), splat8(chosen_[group][i][1]), splat8(chosen_[group][i][2])};
            };
            const Vec3x8 p = spread(0), q = spread(1), r = spread(2), s = spread(3);
            for (int block = 0; block < blocks; ++block, next += 4) {
                const HullLanes::Planes& planes = own_.planes[block];
                const Vec3x8 normal{load8(planes.x), load8(planes.y), load8(planes.z)};
                next[0] = load8(planes.offset) - dot(normal, p), next[1] = load8(planes.offset) - dot(normal, q);
                next[2] = load8(planes.offset) - dot(normal, r), next[3] = load8(planes.offset) - dot(normal, s);
                deepest_[block] = max8(deepest_[block], max8(max8(next[0], next[1]), max8(next[2], next[3])));
            }
        }
        find_shallowest();
    }

    // The overlap along any face that is not yet taken is at least this deep.
    GRAZE_INLINE double shallowest() const { return widen(shallowest_ - error) * unit; }

    // Takes the face that sets that bound, if it is no deeper than `depth`. If not, -1.
    GRAZE_INLINE int take_face(double depth) {
        if (shallowest() > depth) return -1;
        int face = 0;
        for (int block = 0; block < block_count(); ++block) {
            const unsigned lanes = bits(deepest_[block] == splat8(shallowest_));
            face = lanes != 0 ? 8 * block + std::countr_zero(lanes) : face;
        }
        static constexpr float lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
        const Mask8 taken = load8(lane_numbers) == splat8(static_cast<float>(face % 8));
        deepest_[face / 8] = select(taken, splat8(unlimited), deepest_[face / 8]);
        find_shallowest();
        return face;
    }

    // Lists the edges across which the overlap may be no deeper than `depth` (0 or more). False if there are too many.
    GRAZE_INLINE bool list_edges(double depth, EdgeLanes& edges) const {
        const int blocks = block_count();
        const Float8 limit = splat8(limit_of(depth));
        float marks[HullLanes::most_faces + 1];  // for each face, a bit for each vertex that is deep under it
        for (int block = 0; block < blocks; ++block) {
            Float8 deep = splat8(0);
            for (int group = 0; group < group_count_; ++group) {
                const Float8* next = depths_ + 4 * (group * blocks + block);
                deep = shift_in(shift_in(deep, next[0] > limit), next[1] > limit);
                deep = shift_in(shift_in(deep, next[2] > limit), next[3] > limit);
            }
            store8(marks + 8 * block, deep);
        }
        marks[HullLanes::most_faces] = 1;
        const auto marks_of = [&](int face) {
            std::uint32_t word;
            std::memcpy(&word, marks + face, sizeof word);
            return word;
        };
        edges.count = 0;
        std::uint64_t open[3] = {};
        for (std::size_t first = 0; first < own_.edges.size(); first += 8) {
            const HullLanes::Edge* eight = own_.edges.data() + first;
            const auto shared = [&](int i) { return marks_of(eight[i].faces[0]) & marks_of(eight[i].faces[1]); };
            const auto lane = [&](int i) { return unsigned{shared(i) == 0} << i; };
            const unsigned lanes = lane(0) | lane(1) | lane(2) | lane(3) | lane(4) | lane(5) | lane(6) | lane(7);
            open[first / 64] |= std::uint64_t{lanes} << first % 64;
        }
        for (int word = 0; word < 3; ++word)
            while (open[word] != 0)
                edges.index[edges.count++] = static_cast<std::uint8_t>(64 * word + take_lane(open[word]));
        return edges.count <= EdgeLanes::capacity;
    }

    GRAZE_INLINE void fill_in(EdgeLanes& edges) const {
        const int last_block = edges.count & ~7;
        for (auto& row : edges.rows) store8(row + last_block, splat8(0));
        for (int i = 0; i < edges.count; ++i) {
            const auto put = [&](int row, const auto& blocks, unsigned place) {
                const auto& block = blocks[place / 8];
                edges.rows[row][i] = block.x[place % 8];
                edges.rows[row + 1][i] = block.y[place % 8];
                edges.rows[row + 2][i] = block.z[place % 8];
            };
            const HullLanes::Edge edge = own_.edges[edges.index[i]];
            put(EdgeLanes::start, own_.vertices, edge.ends[0]), put(EdgeLanes::end, own_.vertices, edge.ends[1]);
            put(EdgeLanes::left, own_.planes, edge.faces[0]), put(EdgeLanes::right, own_.planes, edge.faces[1]);
        }
    }

    GRAZE_INLINE float limit_of(double depth) const { return static_cast<float>(depth * per_unit_) + error; }

private:
    static constexpr int most_chosen = 32, most_blocks = HullLanes::most_faces / 8;

    GRAZE_INLINE int block_count() const { return static_cast<int>(own_.planes.size()); }

    GRAZE_INLINE void find_shallowest() {
        Float8 least = deepest_[0];
        for (int block = 1; block < block_count(); ++block) least = min8(least, deepest_[block]);
        shallowest_ = least_of(least);
    }

    double per_unit_;
    const HullLanes &own_, &other_;
    int group_count_;
    float shallowest_;
    float chosen_[most_chosen / 4][4][3];
    Float8 deepest_[most_blocks];               // under each face, of the chosen vertices
    Float8 depths_[most_blocks * most_chosen];  // by group, block and vertex
};

GRAZE_KERNEL_END
