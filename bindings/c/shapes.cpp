// Making, reading and editing shapes.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

GrazeShape* refusal(const char* shape, const char* cause) {
    return new GrazeShape{{}, std::string(shape) + ": " + cause};
}

template <int D>
std::vector<Vec<D>> points_of(const float* values, std::size_t count) {
    std::vector<Vec<D>> points(count);
    for (std::size_t i = 0; i < count; ++i) points[i] = vec_of<D>(values + i * D);
    return points;
}

template <int D, class Make>
GrazeShape* from_points(const char* shape, const float* values, std::size_t count, Make make) {
    if (!values && count > 0) return refusal(shape, "the points are null");
    return new_handle(make(points_of<D>(values, count)));
}

List<std::uint32_t> materials_of(const std::uint32_t* materials, std::size_t count) {
    return std::span(materials, materials ? count : 0);
}

template <class Derive>
GrazeShape* derived(const GrazeShape* shape, Derive derive) {
    if (!shape) return new GrazeShape{{}, graze_shape_error(shape)};
    if (graze_shape_error(shape)) return new GrazeShape(*shape);
    return in_its_dimension(*shape, [&](const auto& from) { return new_handle(derive(from)); });
}

template <int D>
GrazeShape* compound_of(std::span<const GrazePlaced> parts) {
    std::vector<Placed<D>> placed;
    for (const GrazePlaced& part : parts) {
        if (const char* cause = graze_shape_error(part.shape))
            return refusal("compound", ("part " + std::to_string(placed.size()) + ": " + cause).c_str());
        const auto* shape = std::get_if<Shape<D>>(&part.shape->either);
        if (!shape) return refusal("compound", "it has both 2D and 3D parts");
        if (const char* cause = fault_of_rotation<D>(part.rotation)) return refusal("compound", cause);
        placed.push_back({*shape, vec_of<D>(part.position), rotation_of<D>(part.rotation)});
    }
    return new_handle(compound(placed));
}

}  // namespace

GrazeShape* graze_circle(float radius) {
    return new_handle(circle(radius));
}

GrazeShape* graze_sphere(float radius) {
    return new_handle(sphere(radius));
}

GrazeShape* graze_box2(float width, float height) {
    return new_handle(box(width, height));
}

GrazeShape* graze_box3(float width, float height, float depth) {
    return new_handle(box(width, height, depth));
}

GrazeShape* graze_capsule2(float radius, float height) {
    return new_handle(Shape2(capsule(radius, height)));
}

GrazeShape* graze_capsule3(float radius, float height) {
    return new_handle(Shape3(capsule(radius, height)));
}

GrazeShape* graze_cylinder(float radius, float height) {
    return new_handle(cylinder(radius, height));
}

GrazeShape* graze_cone(float radius, float height) {
    return new_handle(cone(radius, height));
}

GrazeShape* graze_tapered_cylinder(float bottom_radius, float top_radius, float height) {
    return new_handle(tapered_cylinder(bottom_radius, top_radius, height));
}

GrazeShape* graze_tapered_capsule2(float bottom_radius, float top_radius, float height) {
    return new_handle(Shape2(tapered_capsule(bottom_radius, top_radius, height)));
}

GrazeShape* graze_tapered_capsule3(float bottom_radius, float top_radius, float height) {
    return new_handle(Shape3(tapered_capsule(bottom_radius, top_radius, height)));
}

GrazeShape* graze_capsule_between2(GrazeVec a, GrazeVec b, float radius) {
    return new_handle(capsule(vec_of<2>(a), vec_of<2>(b), radius));
}

GrazeShape* graze_capsule_between3(GrazeVec a, GrazeVec b, float radius) {
    return new_handle(capsule(vec_of<3>(a), vec_of<3>(b), radius));
}

GrazeShape* graze_plane2(GrazeVec normal) {
    return new_handle(plane(vec_of<2>(normal)));
}

GrazeShape* graze_plane3(GrazeVec normal) {
    return new_handle(plane(vec_of<3>(normal)));
}

GrazeShape* graze_convex2(const float* points, size_t count, float radius) {
    return from_points<2>("convex", points, count, [&](List<Vec2> list) { return convex(list, radius); });
}

GrazeShape* graze_convex3(const float* points, size_t count, float radius) {
    return from_points<3>("convex", points, count, [&](List<Vec3> list) { return convex(list, radius); });
}

GrazeShape* graze_polygon(const float* points, size_t count) {
    return from_points<2>("polygon", points, count, polygon);
}

GrazeShape* graze_chain(const float* points, size_t count, bool loop, const uint32_t* materials) {
    const std::size_t segments = loop || count == 0 ? count : count - 1;
    return from_points<2>("chain", points, count, [&](List<Vec2> list) {
        return chain(list, {loop, materials_of(materials, segments)});
    });
}

GrazeShape* graze_tiles(int32_t columns, const uint16_t* cells, size_t cell_count, GrazeVec cell_size,
                        const GrazeTile* kinds, size_t kind_count) {
    if (!cells && cell_count > 0) return refusal("tiles", "the cells are null");
    if (!kinds && kind_count > 0) return refusal("tiles", "the kinds are null");
    std::vector<Tile> converted(std::max<std::size_t>(kind_count, 1));
    for (std::size_t i = 0; i < kind_count; ++i) {
        if (!kinds[i].outline && kinds[i].point_count > 0) return refusal("tiles", "an outline is null");
        if (!is_unused(kinds[i].reserved)) return refusal("tiles", reserved_in_use);
        converted[i] = {points_of<2>(kinds[i].outline, kinds[i].point_count), kinds[i].one_way, kinds[i].material};
    }
    return new_handle(tiles(columns, std::span(cells, cell_count), vec_of<2>(cell_size), converted));
}

GrazeShape* graze_tiles_from_text(const char* const* rows, size_t row_count, GrazeVec cell_size, bool y_down) {
    std::vector<std::string_view> text;
    for (std::size_t i = 0; i < row_count; ++i) {
        if (!rows || !rows[i]) return refusal("tiles", "a row is null");
        text.emplace_back(rows[i]);
    }
    return new_handle(tiles(text, vec_of<2>(cell_size), {y_down}));
}

GrazeShape* graze_mesh(const float* vertices, size_t vertex_count, const uint32_t* indices, size_t triangle_count,
                       bool solid, const uint32_t* materials) {
    if (!indices && triangle_count > 0) return refusal("mesh", "the indices are null");
    std::vector<Triangle> triangles(triangle_count);
    for (std::size_t i = 0; i < triangle_count; ++i) std::copy_n(indices + 3 * i, 3, triangles[i].begin());
    return from_points<3>("mesh", vertices, vertex_count, [&](List<Vec3> list) {
        return mesh(list, triangles, {solid, materials_of(materials, triangle_count)});
    });
}

GrazeShape* graze_heightfield(int32_t points_per_row, const float* heights, size_t height_count, GrazeVec cell_size,
                              const uint32_t* materials) {
    if (!heights && height_count > 0) return refusal("heightfield", "the heights are null");
    const std::size_t rows = points_per_row > 0 ? height_count / points_per_row : 0;
    const std::size_t cells = rows > 0 ? (rows - 1) * (points_per_row - 1) : 0;
    return new_handle(heightfield(points_per_row, std::span(heights, height_count), vec_of<2>(cell_size),
                                  {materials_of(materials, cells)}));
}

GrazeShape* graze_compound(const GrazePlaced* parts, size_t count) {
    if (!parts && count > 0) return refusal("compound", "the parts are null");
    const bool flat = count > 0 && graze_shape_dimension(parts[0].shape) == 2;
    return flat ? compound_of<2>({parts, count}) : compound_of<3>({parts, count});
}

GrazeShape* graze_shape_copy(const GrazeShape* shape) {
    return derived(shape, [](const auto& from) { return from; });
}

GrazeShape* graze_shape_with_material(const GrazeShape* shape, uint32_t material) {
    return derived(shape, [&](const auto& from) { return from.with_material(material); });
}

GrazeShape* graze_shape_scaled(const GrazeShape* shape, GrazeVec scale) {
    return derived(shape, [&]<int D>(const Shape<D>& from) { return from.scaled(vec_of<D>(scale)); });
}

GrazeShape* graze_shape_one_sided(const GrazeShape* shape) {
    return derived(shape, [](const auto& from) { return from.one_sided(); });
}

void graze_shape_destroy(GrazeShape* shape) {
    delete shape;
}

const char* graze_shape_error(const GrazeShape* shape) {
    if (!shape) return "the shape is null";
    if (!shape->refusal.empty()) return shape->refusal.c_str();
    return in_its_dimension(*shape, [](const auto& inner) { return inner.error(); });
}

GrazeShapeKind graze_shape_kind(const GrazeShape* shape) {
    return to_c(shape ? in_its_dimension(*shape, [](const auto& inner) { return inner.kind(); }) : ShapeKind::invalid);
}

int32_t graze_shape_dimension(const GrazeShape* shape) {
    return graze_shape_error(shape) ? 0 : 2 + static_cast<int32_t>(shape->either.index());
}

GrazeStatus graze_shape_bounds(const GrazeShape* shape, const GrazePose* pose, GrazeAabb* bounds) {
    const GrazePose at = pose ? *pose : GrazePose{};
    const GrazePlaced placed{shape, at.position, at.rotation};
    return on_placed(__func__, &placed, [&](Call& call, const auto& it) {
        call.done(contains(it, it.position));  // `bounds` does not say what is wrong with a pose
        call.put(bounds, to_c(it.shape.bounds({it.position, it.rotation})));
    });
}

GrazeStatus graze_grid_of(const GrazeShape* grid, int32_t* columns, int32_t* rows, GrazeVec* cell_size) {
    Call call(__func__);
    if (!call.valid(grid)) return call.status();
    const Result<Grid> found = in_its_dimension(*grid, [](const auto& shape) { return grid_of(shape); });
    call.done(found);
    call.put(columns, found->columns), call.put(rows, found->rows), call.put(cell_size, to_c(found->cell_size));
    return call.status();
}

GrazeStatus graze_cell_of(const GrazeShape* grid, uint32_t element, int32_t* column, int32_t* row) {
    Call call(__func__);
    if (!call.valid(grid)) return call.status();
    const Result<Cell> found = in_its_dimension(*grid, [&](const auto& shape) { return cell_of(shape, element); });
    call.done(found);
    call.put(column, found->column), call.put(row, found->row);
    return call.status();
}

GrazeStatus graze_set_tile(GrazeShape* tiles, int32_t column, int32_t row, uint16_t kind) {
    return on_grid<2>(__func__, tiles, [&](Call& call, Shape2& grid) { call.done(set_tile(grid, column, row, kind)); });
}

GrazeStatus graze_tile_at(const GrazeShape* tiles, int32_t column, int32_t row, uint16_t* kind) {
    return on_grid<2>(__func__, tiles,
                      [&](Call& call, const Shape2& grid) { call.answer(tile_at(grid, column, row), kind); });
}

GrazeStatus graze_set_height(GrazeShape* heightfield, int32_t column, int32_t row, float height) {
    return on_grid<3>(__func__, heightfield,
                      [&](Call& call, Shape3& grid) { call.done(set_height(grid, column, row, height)); });
}

GrazeStatus graze_height_at(const GrazeShape* heightfield, int32_t column, int32_t row, float* height) {
    return on_grid<3>(__func__, heightfield,
                      [&](Call& call, const Shape3& grid) { call.answer(height_at(grid, column, row), height); });
}

GrazeStatus graze_set_hole(GrazeShape* heightfield, int32_t column, int32_t row, bool hole) {
    return on_grid<3>(__func__, heightfield,
                      [&](Call& call, Shape3& grid) { call.done(set_hole(grid, column, row, hole)); });
}

GrazeStatus graze_is_hole(const GrazeShape* heightfield, int32_t column, int32_t row, bool* hole) {
    return on_grid<3>(__func__, heightfield, [&](Call& call, const Shape3& grid) {
        if (const Result<bool> found = is_hole(grid, column, row); call.done(found)) call.put(hole, *found);
    });
}

GrazeStatus graze_set_part_poses(GrazeShape* compound, const GrazePose* poses, size_t count) {
    return on_shape(__func__, compound, [&]<int D>(Call& call, Shape<D>& shape) {
        if (!call.given(poses, count, "the array of poses")) return;
        const Scratch<Pose<D>> list(count, [&](std::size_t i) { return pose_of<D>(poses[i]); });
        call.done(set_part_poses(shape, list.items));
    });
}

GrazeStatus graze_add_part(GrazeShape* compound, const GrazePlaced* part, uint32_t* number) {
    return on_shape(__func__, compound, [&]<int D>(Call& call, Shape<D>& shape) {
        if (Placed<D> placed; call.take(part, placed)) call.answer(add_part(shape, placed), number);
    });
}

GrazeStatus graze_remove_part(GrazeShape* compound, uint32_t part) {
    return on_shape(__func__, compound, [&](Call& call, auto& shape) { call.done(remove_part(shape, part)); });
}

GrazeStatus graze_set_part_role(GrazeShape* compound, uint32_t part, GrazeLayer layer, bool trigger) {
    return on_shape(__func__, compound,
                    [&](Call& call, auto& shape) { call.done(set_part_role(shape, part, role_of(layer, trigger))); });
}
