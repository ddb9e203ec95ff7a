// What a game has often declared before it includes graze: the global names of raylib and its like, and windows.h.
#pragma once

#ifdef _WIN32
#include <windows.h>
#else
struct Rectangle {
    float x, y, width, height;
};
#endif

#define PI 3.14159265358979323846f
#define EPSILON 0.000001f
#define DEG2RAD (PI / 180)
#define RED              \
    Color {              \
        230, 41, 55, 255 \
    }

struct Vector2 {
    float x, y;
};
struct Vector3 {
    float x, y, z;
};
struct Vector4 {
    float x, y, z, w;
};
using Quaternion = Vector4;
struct Color {
    unsigned char r, g, b, a;
};
struct Ray {
    Vector3 position, direction;
};
struct BoundingBox {
    Vector3 min, max;
};
struct Camera {};
struct Image {};
struct Material {};
struct Matrix {};
struct Mesh {};
struct Model {};
struct Transform {};

// Names that graze has too, in its own namespace.
struct Body {};
struct Event {};
struct Layer {};
struct Result {};
struct Shape {};
struct World {};
