// A small solid hull once more, in floats and in blocks of eight: about its centre, and shrunk to a radius of 1.
#pragma once

#include <cstdint>

#include "base/memory.hpp"

namespace graze::detail {

template <int D>
struct Hull;

struct HullLanes {
    static constexpr int most_vertices = 64, most_faces = 2 * most_vertices, most_edges = 3 * most_vertices;

    // The last block is filled up with vertices at the centre, or with planes that are far away.
    struct Vertices {
        float x[8], y[8], z[8];
    };
    struct Planes {
        float x[8], y[8], z[8], offset[8];
    };
    // Edges are filled up to a multiple of eight with some between faces of the number `most_faces`.
    struct Edge {
        std::uint8_t faces[2], ends[2];
    };

    Array<Vertices> vertices;  // none if the hull is flat, a sliver or large
    Array<Planes> planes;
    Array<Edge> edges;
    double radius = 0;  // of the hull itself, from its centre
};

HullLanes lanes_of(const Hull<3>& hull);

}  // namespace graze::detail
