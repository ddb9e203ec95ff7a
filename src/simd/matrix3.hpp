// A 3 by 3 matrix, for kernels only. It is kept by its diagonals, so that no product has to add across lanes.
#pragma once

#include "math/frame.hpp"
#include "simd/double3.hpp"

GRAZE_KERNEL_BEGIN

struct Matrix3 {
    Double3 diagonal[3];  // lane i of diagonal s is in row i and column i + s, round and round

    // Its rows are the axes.
    GRAZE_INLINE static Matrix3 of(const Basis<3>& basis) {
        const auto& [x, y, z] = basis.axis;
        return {{join3(x[0], y[1], z[2]), join3(x[1], y[2], z[0]), join3(x[2], y[0], z[1])}};
    }
    // The bits of basis_of(). If the quaternion is not valid, the entries off the main diagonal are not finite.
    GRAZE_INLINE static Matrix3 of(const Quat& q) {
        const Double3 v = widen3<0, 1, 2>(q), next = widen3<1, 2, 0>(q), last = widen3<2, 0, 1>(q);
        const double x = widen(q.x), y = widen(q.y), z = widen(q.z), w = widen(q.w);
        const double s = 2 / (x * x + y * y + z * z + w * w);
        return {{splat3(1) - (next * next + last * last) * s, (v * next + last * w) * s, (v * last - next * w) * s}};
    }

    GRAZE_INLINE Double3 operator*(const Double3& v) const { return weigh(v, after(v), before(v)); }
    GRAZE_INLINE Matrix3 transposed() const { return {{diagonal[0], after(diagonal[2]), before(diagonal[1])}}; }
    GRAZE_INLINE Matrix3 times_transposed(const Matrix3& other) const {
        const auto& [x, y, z] = other.diagonal;
        return {{weigh(x, y, z), weigh(after(z), after(x), after(y)), weigh(before(y), before(z), before(x))}};
    }
    GRAZE_INLINE Matrix3 sizes() const { return {{abs3(diagonal[0]), abs3(diagonal[1]), abs3(diagonal[2])}}; }

private:
    GRAZE_INLINE Double3 weigh(const Double3& first, const Double3& second, const Double3& third) const {
        return diagonal[0] * first + diagonal[1] * second + diagonal[2] * third;
    }
};

// A matrix in memory, for looking up by index.
class MatrixTable {
public:
    GRAZE_INLINE void fill(const Matrix3& matrix) {
        const auto& [x, y, z] = matrix.diagonal;
        store3(columns_[0], mix3(x, z, y)), store3(columns_[1], mix3(y, x, z)), store3(columns_[2], mix3(z, y, x));
    }
    GRAZE_INLINE double at(std::size_t row, std::size_t column) const { return columns_[column][row]; }
    GRAZE_INLINE DVec3 row(std::size_t i) const { return {at(i, 0), at(i, 1), at(i, 2)}; }

private:
    alignas(32) double columns_[3][4];
};

GRAZE_KERNEL_END
