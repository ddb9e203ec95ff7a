// Reading shapes back.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

GrazeStatus graze_info_of(const GrazeShape* shape, GrazeShapeInfo* info) {
    return on_shape(__func__, shape, [&](Call& call, const auto& it) { call.answer(info_of(it), info); });
}

GrazeStatus graze_points_of(const GrazeShape* shape, GrazeVec* points, size_t capacity, size_t* count) {
    return on_shape(__func__, shape, [&]<int D>(Call& call, const Shape<D>& it) {
        call.list<Vec<D>>(points, capacity, count, [&](auto& out) { return graze::points_of(it, out); });
    });
}

GrazeStatus graze_parts_of(const GrazeShape* compound, GrazeCompoundPart* parts, size_t capacity, size_t* count) {
    return on_shape(__func__, compound, [&]<int D>(Call& call, const Shape<D>& it) {
        call.list<CompoundPart<D>>(parts, capacity, count, [&](auto& out) { return parts_of(it, out); });
    });
}

GrazeStatus graze_tile_of(const GrazeShape* tiles, uint16_t kind, bool* one_way, uint32_t* material, GrazeVec* outline,
                          size_t capacity, size_t* count) {
    return on_grid<2>(__func__, tiles, [&](Call& call, const Shape2& grid) {
        const Result<Tile> tile = tile_of(grid, kind);
        call.list<Vec2>(outline, capacity, count, [&](auto& out) { return out = tile->outline, tile; });
        call.put(one_way, tile->one_way), call.put(material, tile->material);
    });
}

GrazeStatus graze_triangles(const GrazePlaced* shape, const GrazeAabb* region, int32_t segments, GrazeFace* faces,
                            size_t capacity, size_t* count) {
    return on_placed(__func__, shape, [&]<int D>(Call& call, const Placed<D>& it) {
        const TriangleOptions<D> options{region ? std::optional(aabb_of<D>(*region)) : std::nullopt, segments};
        call.list<Face<D>>(faces, capacity, count, [&](auto& out) { return triangles(it, out, options); });
    });
}
