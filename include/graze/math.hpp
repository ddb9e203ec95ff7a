// Vectors, rotations, poses, boxes and rays. D is the dimension: 2 or 3.
#pragma once

#include <limits>
#include <type_traits>

// Inline code here is compiled with the game's flags. Forcing it inline keeps the linker from giving the library the
// game's copy.
#if defined(_MSC_VER) && !defined(__clang__)
#define GRAZE_INLINE __forceinline
#else
#define GRAZE_INLINE [[gnu::always_inline]] inline
#endif

namespace graze {

namespace detail {
template <class T>
concept HasX = std::is_same_v<decltype(T::x), float>;
template <class T>
concept HasZ = std::is_same_v<decltype(T::z), float>;
template <class T>
concept HasW = std::is_same_v<decltype(T::w), float>;
template <class T>
concept LikeVec2 = HasX<T> && sizeof(T) == 2 * sizeof(float);
template <class T>
concept LikeVec3 = HasX<T> && HasZ<T> && !HasW<T>;
template <class T>
concept LikeQuat = HasX<T> && HasW<T>;
}  // namespace detail

/// A distance with no limit. It is finite, so it survives -ffast-math.
inline constexpr float unlimited = (std::numeric_limits<float>::max)();

/// A point or a direction. It converts to and from any type with the same float members (GLM, raylib, SDL, your own).
template <int D>
struct Vec;

/// A point or a direction in 2D.
template <>
struct Vec<2> {
    float x = 0, y = 0;

    constexpr Vec() noexcept = default;
    GRAZE_INLINE constexpr Vec(float vx, float vy) : x(vx), y(vy) {}
    template <detail::LikeVec2 T>
    constexpr Vec(const T& v) : x(v.x), y(v.y) {}
    template <detail::LikeVec2 T>
    constexpr operator T() const {
        return T{x, y};
    }

    GRAZE_INLINE constexpr float& operator[](int axis) { return axis == 0 ? x : y; }
    GRAZE_INLINE constexpr float operator[](int axis) const { return axis == 0 ? x : y; }
    GRAZE_INLINE friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    GRAZE_INLINE friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    GRAZE_INLINE friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
    GRAZE_INLINE friend constexpr Vec operator*(Vec a, float s) { return {a.x * s, a.y * s}; }
    GRAZE_INLINE friend constexpr Vec operator/(Vec a, float s) { return {a.x / s, a.y / s}; }
    GRAZE_INLINE friend constexpr Vec operator*(float s, Vec a) { return a * s; }
    GRAZE_INLINE constexpr Vec& operator+=(Vec b) { return *this = *this + b; }
    GRAZE_INLINE constexpr Vec& operator-=(Vec b) { return *this = *this - b; }
    GRAZE_INLINE constexpr Vec& operator*=(float s) { return *this = *this * s; }
    GRAZE_INLINE constexpr Vec& operator/=(float s) { return *this = *this / s; }
    GRAZE_INLINE friend constexpr bool operator==(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
};

/// A point or a direction in 3D.
template <>
struct Vec<3> {
    float x = 0, y = 0, z = 0;

    constexpr Vec() noexcept = default;
    GRAZE_INLINE constexpr Vec(float vx, float vy, float vz) : x(vx), y(vy), z(vz) {}
    template <detail::LikeVec3 T>
    constexpr Vec(const T& v) : x(v.x), y(v.y), z(v.z) {}
    template <detail::LikeVec3 T>
    constexpr operator T() const {
        return T{x, y, z};
    }

    GRAZE_INLINE constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    GRAZE_INLINE constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    GRAZE_INLINE friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    GRAZE_INLINE friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    GRAZE_INLINE friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y, -a.z}; }
    GRAZE_INLINE friend constexpr Vec operator*(Vec a, float s) { return {a.x * s, a.y * s, a.z * s}; }
    GRAZE_INLINE friend constexpr Vec operator/(Vec a, float s) { return {a.x / s, a.y / s, a.z / s}; }
    GRAZE_INLINE friend constexpr Vec operator*(float s, Vec a) { return a * s; }
    GRAZE_INLINE constexpr Vec& operator+=(Vec b) { return *this = *this + b; }
    GRAZE_INLINE constexpr Vec& operator-=(Vec b) { return *this = *this - b; }
    GRAZE_INLINE constexpr Vec& operator*=(float s) { return *this = *this * s; }
    GRAZE_INLINE constexpr Vec& operator/=(float s) { return *this = *this / s; }
    GRAZE_INLINE friend constexpr bool operator==(Vec a, Vec b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

/// These give the same bits on every platform, whatever the game's flags, and do not overflow on the way.
float dot(Vec2 a, Vec2 b);
float dot(Vec3 a, Vec3 b);
float cross(Vec2 a, Vec2 b);
Vec3 cross(Vec3 a, Vec3 b);
float length(Vec2 v);
float length(Vec3 v);

/// `v` at a length of 1. Zero stays zero.
Vec2 normalized(Vec2 v);
Vec3 normalized(Vec3 v);

/// The point a share `t` of the way from `a` to `b`: exactly `a` at 0 and `b` at 1.
Vec2 lerp(Vec2 a, Vec2 b, float t);
Vec3 lerp(Vec3 a, Vec3 b, float t);

/// A rotation in 3D. It need not have unit length, but must not be zero. It converts like Vec, by member name.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;

    constexpr Quat() noexcept = default;
    GRAZE_INLINE constexpr Quat(float qx, float qy, float qz, float qw) : x(qx), y(qy), z(qz), w(qw) {}
    template <detail::LikeQuat T>
    constexpr Quat(const T& q) : x(q.x), y(q.y), z(q.z), w(q.w) {}
    template <detail::LikeQuat T>
    constexpr operator T() const {
        T q{};
        q.x = x, q.y = y, q.z = z, q.w = w;
        return q;
    }

    GRAZE_INLINE friend constexpr bool operator==(Quat a, Quat b) {
        return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
    }
};

/// In 2D an angle in radians, from +x towards +y. In 3D a quaternion.
template <int D>
using Rotation = std::conditional_t<D == 2, float, Quat>;

/// A rate or an amount of turning. In 2D radians; in 3D the axis times radians.
template <int D>
using Turn = std::conditional_t<D == 2, float, Vec3>;

/// The rotation by `radians` about `axis`, which may have any length. A zero axis gives no rotation.
Quat axis_angle(Vec3 axis, float radians);

/// The rotation `b` and then `a`.
Quat operator*(Quat a, Quat b);
/// The rotation that undoes this one, at the same length.
Quat inverse(Quat rotation);
/// The rotation a share `t` of the way from `a` to `b`, at an even rate and the short way round. It has unit length.
Quat slerp(Quat a, Quat b, float t);

/// `v` after the rotation, with the same bits on every platform.
Vec2 rotate(float radians, Vec2 v);
Vec3 rotate(Quat rotation, Vec3 v);

/// Where something stands and how it is turned.
template <int D>
struct Pose {
    Vec<D> position{};
    Rotation<D> rotation{};
};
using Pose2 = Pose<2>;
using Pose3 = Pose<3>;

/// The pose a share `t` of the way from `a` to `b`, turning the short way round: for drawing between two steps.
Pose2 blend(const Pose2& a, const Pose2& b, float t);
Pose3 blend(const Pose3& a, const Pose3& b, float t);

/// An axis-aligned box, faces included.
template <int D>
struct Aabb {
    Vec<D> min{}, max{};

    /// Its middle, and its full extents.
    GRAZE_INLINE constexpr Vec<D> center() const { return min * 0.5f + max * 0.5f; }
    GRAZE_INLINE constexpr Vec<D> size() const { return max - min; }

    /// Whether the point is inside it or on it.
    GRAZE_INLINE constexpr bool contains(Vec<D> point) const {
        for (int axis = 0; axis < D; ++axis)
            if (!(min[axis] <= point[axis] && point[axis] <= max[axis])) return false;
        return true;
    }
};
using Aabb2 = Aabb<2>;
using Aabb3 = Aabb<3>;

/// `direction` may have any length but zero. `max_distance` is a length, and is included.
template <int D>
struct Ray {
    Vec<D> origin{};
    Vec<D> direction{};
    float max_distance = unlimited;
};
using Ray2 = Ray<2>;
using Ray3 = Ray<3>;

/// The point at this distance along the ray, such as a crossing's `exit_distance`.
Vec2 point_at(const Ray2& ray, float distance);
Vec3 point_at(const Ray3& ray, float distance);

}  // namespace graze
