#include "draw/edges.hpp"
#include "draw/lines.hpp"

namespace graze::detail {

// Both triangles of an edge that is in the region meet the region, so what is a seam does not depend on it.
void draw_surface(const Pen<3>& pen, const Shape3& shape, const Frame<3>& frame) {
    constexpr double flush = 0.99996;  // the cosine of half a degree: a shallower crease is a seam
    const Array<SurfaceEdge> edges = edges_of(shape, frame, pen.region);
    for (std::size_t first = 0, last = 0; first < edges.size(); first = ++last) {
        const SurfaceEdge& edge = edges[first];
        while (last + 1 < edges.size() && edges[last + 1].ends == edge.ends) ++last;
        if (last == first + 1 && edge.material == edges[last].material &&
            dot(widen(edge.inward), widen(edges[last].inward)) < -flush)
            pen.seam(edge.from(), edge.to());
        else
            pen.line(edge.from(), edge.to());
    }
}

}  // namespace graze::detail
