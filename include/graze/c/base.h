/** @file
 * Statuses, vectors and rotations.
 *
 * Structs can grow without breaking programs that were built earlier. Definitions, filters and options begin with
 * `size` and come from their `graze_default_` functions. A struct that graze fills ends in `reserved` room, which reads
 * as zero.
 */
#ifndef GRAZE_C_BASE_H
#define GRAZE_C_BASE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** @cond */
#if defined(_WIN32) && defined(GRAZE_C_EXPORTS)
#define GRAZE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GRAZE_API __attribute__((visibility("default")))
#else
#define GRAZE_API
#endif

#ifdef __cplusplus
#define GRAZE_BEGIN_C extern "C" {
#define GRAZE_END_C }
#else
#define GRAZE_BEGIN_C
#define GRAZE_END_C
#endif
/** @endcond */

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** How a call went. A negative one is a refusal: nothing has changed, and graze_error() says why. */
typedef int32_t GrazeStatus;
enum {
    GRAZE_OK = 0,
    GRAZE_NONE = 1,             /**< There is no answer, as for a ray that hits nothing. */
    GRAZE_TRUNCATED = 2,        /**< A list has more items than your array holds; the count says how many. */
    GRAZE_ERROR_ARGUMENT = -1,  /**< A null pointer, an unknown constant, or a struct with a wrong `size`. */
    GRAZE_ERROR_DIMENSION = -2, /**< 2D and 3D were mixed. */
    GRAZE_ERROR_SHAPE = -3,     /**< An invalid shape was given. */
    GRAZE_ERROR_BODY = -4,      /**< A handle is stale, or of no body. */
    GRAZE_ERROR_SNAPSHOT = -5,  /**< A snapshot is cut, damaged, newer, or does not suit the world. */
    GRAZE_ERROR_VALUE = -6,     /**< Anything else: a NaN, a negative mass, a tick that is not recorded. */
    GRAZE_ERROR_LEVEL = -7,     /**< A baked level is cut, damaged or newer. */
    GRAZE_ERROR_BUSY = -8       /**< Another thread is in a world that checks for that. */
};

/** Why this thread's last refused call was refused; empty if none was. The text lives until its next refusal. */
GRAZE_API const char* graze_error(void);

/** The library's version, as "major.minor.patch". */
GRAZE_API const char* graze_version(void);
/** The SIMD instructions in use. All of them give the same bits. */
GRAZE_API const char* graze_instruction_set(void);

/** A distance with no limit. */
#define GRAZE_UNLIMITED FLT_MAX
/** For a length or a force: the usual one, scaled by the world's `unit`. */
#define GRAZE_DEFAULT (-1.0f)

/** A point or a direction. In 2D, z is not read and comes back as 0. */
typedef struct GrazeVec {
    float x, y, z;
} GrazeVec;

/** A rate or an amount of turning: the axis times radians. In 2D only z counts. */
typedef GrazeVec GrazeTurn;

/** A quaternion of any length. */
typedef struct GrazeQuat {
    float x, y, z, w;
} GrazeQuat;

/** All zeros is no rotation. One that is given only for the other dimension is refused. */
typedef struct GrazeRotation {
    GrazeQuat quat; /**< In 3D. */
    float angle;    /**< In 2D: radians from +x towards +y. */
} GrazeRotation;

/** Where something stands and how it is turned. */
typedef struct GrazePose {
    GrazeVec position;
    GrazeRotation rotation;
} GrazePose;

/** An axis-aligned box, faces included. */
typedef struct GrazeAabb {
    GrazeVec min, max;
} GrazeAabb;

/** `direction` may have any length but zero. `max_distance` is a length, and at 0 the ray reaches nothing. */
typedef struct GrazeRay {
    GrazeVec origin, direction;
    float max_distance;
} GrazeRay;

/** A ray with no limit. */
GRAZE_API GrazeRay graze_ray(GrazeVec origin, GrazeVec direction);

/** A handle to a body; 0 is no body. Its low 32 bits are small and reused: good for indexing your own arrays. */
typedef uint64_t GrazeBody;

/** The rotation by `radians` about `axis`, with the same bits on every platform. */
GRAZE_API GrazeQuat graze_axis_angle(GrazeVec axis, float radians);
/** `v` after a rotation in 2D. */
GRAZE_API GrazeVec graze_rotate2(float radians, GrazeVec v);
/** `v` after a rotation in 3D. */
GRAZE_API GrazeVec graze_rotate3(GrazeQuat rotation, GrazeVec v);

/** The rotation `b` and then `a`. */
GRAZE_API GrazeQuat graze_quat_multiply(GrazeQuat a, GrazeQuat b);
/** The rotation that undoes this one. */
GRAZE_API GrazeQuat graze_quat_inverse(GrazeQuat rotation);
/** The rotation a share `t` of the way from `a` to `b`, at an even rate and the short way round. */
GRAZE_API GrazeQuat graze_slerp(GrazeQuat a, GrazeQuat b, float t);
/** The pose a share `t` of the way from `a` to `b` in 2D: for drawing between two steps. */
GRAZE_API GrazePose graze_blend2(GrazePose a, GrazePose b, float t);
/** The same in 3D. */
GRAZE_API GrazePose graze_blend3(GrazePose a, GrazePose b, float t);

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
