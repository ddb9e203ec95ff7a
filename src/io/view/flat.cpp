#include "io/view/flat.hpp"

#include <map>

#include "draw/lines.hpp"
#include "shape/compound.hpp"
#include "shape/pieces.hpp"
#include "shape/tiles.hpp"

namespace graze::io::view {
namespace {

// What sets the colour of a piece: whether it is one-way, and its material.
using Coat = std::pair<bool, std::uint32_t>;

class Flat {
public:
    Flat(const Camera& camera, Sketch& sketch) : camera_(camera), sketch_(sketch), frame_(sketch.frame().grown(8)) {
        for (const DVec2& corner : {frame_.min, frame_.max}) {
            DVec3 point, direction;
            camera.ray_through(corner, point, direction);
            region_ = region_.joined(DVec2{point[0], point[1]});
        }
    }

    void draw_background(double grid) {
        sketch_.add(Area{{corners_of(sketch_.frame())}, theme::paper});
        Stroke lines{{}, theme::ink.faded(0.06f), 0.7 * sketch_.scale()};
        for (int axis = 0; axis < 2 && grid > 0; ++axis) {
            const double first = std::ceil(region_.min[axis] / grid);
            for (int i = 0; i <= 2 * region_.half()[axis] / grid; ++i) {
                DVec2 from = region_.min, to = region_.max;
                from[axis] = to[axis] = (first + i) * grid;
                lines.contours.push_back({place(from), place(to)});
            }
        }
        sketch_.add(std::move(lines));
    }

    void draw_figure(const Figure& figure, const Placed2& placed, bool seams) {
        const Frame<2> frame = frame_of<2>(placed.position, placed.rotation);
        if (!bounds_of(placed.shape, frame).overlaps(region_)) return;
        // Chords then stay within an eighth of a pixel of their arc.
        const double pixels = finite_radius(placed.shape) * camera_.focal;
        segments_ = static_cast<int>(std::clamp(2 * pi * std::sqrt(pixels), 8.0, 4096.0));

        areas_.clear();
        add_areas(placed.shape, frame);
        for (auto& [coat, contours] : areas_)
            sketch_.add(Area{std::move(contours), fill_of(figure, coat), figure.name});

        std::map<LineKind, std::vector<Contour>> lines;
        const auto add_line = [&](const Line2& line) {
            join(lines[line.kind], place(widen(line.from)), place(widen(line.to)));
        };
        const DrawOptions<2> options{.seams = seams,
                                     .region = round_outward(region_),
                                     .segments = segments_,
                                     .plane_size = narrow(3 * length(region_.half()))};
        static_cast<void>(draw(placed, add_line, options));
        for (auto& [kind, contours] : lines) sketch_.add(stroke_of(figure, kind, std::move(contours)));
    }

private:
    static Contour corners_of(const Rect& box) {
        return {box.min, {box.max[0], box.min[1]}, box.max, {box.min[0], box.max[1]}};
    }
    DVec2 place(const DVec2& point) const { return camera_.project(lift(point)); }

    static Color fill_of(const Figure& figure, const Coat& coat) {
        if (figure.is_glass()) return figure.color.faded(figure.role == Role::ghost ? 0.13f : 0.18f);
        if (figure.role == Role::one_way || (figure.role == Role::fixed && coat.first))
            return theme::one_way.towards(theme::white, 0.45f);
        return figure.role == Role::fixed ? theme::fixed(coat.second) : figure.color.towards(theme::white, 0.15f);
    }

    Stroke stroke_of(const Figure& figure, LineKind kind, std::vector<Contour> contours) const {
        const double scale = sketch_.scale();
        if (kind == LineKind::seam) return {std::move(contours), theme::ink.faded(0.25f), 0.6 * scale};
        if (figure.role == Role::ghost) return {std::move(contours), figure.color.faded(0.45f), scale};
        if (figure.role == Role::trigger) return {std::move(contours), figure.color, 1.1 * scale, 7 * scale};
        const Color own = kind == LineKind::one_way ? theme::one_way : figure.color;
        const Color color = own.towards(theme::ink, own.rgb == theme::fixed(0).rgb ? 0.7f : 0.4f);
        const double thinned = std::clamp(figure.size() * camera_.focal / 12, 0.6, 1.1 * scale);
        return {std::move(contours), color, figure.endless ? 1.1 * scale : areas_.empty() ? 2 * scale : thinned};
    }

    void add_area(Contour outline, const Coat& coat) {
        for (DVec2& point : outline) point = place(point);
        outline = clip_polygon(std::move(outline), frame_);
        if (outline.size() > 2) areas_[coat].push_back(std::move(outline));
    }

    void add_piece(const Convex<2>& piece) {
        const Coat coat{piece.one_way, piece.piece.material};
        if (piece.core == Core::half_space) {
            const DVec2& normal = piece.plane_normal();
            return add_area(clip_polygon(corners_of(region_), normal, dot(normal, piece.frame.origin)), coat);
        }
        Array<DVec2> outline;
        outline_of(piece, segments_, outline);
        add_area({outline.begin(), outline.end()}, coat);
    }

    // Whole tiles next to each other in a row become one rectangle.
    void add_whole_tiles(const TilesGeometry& tiles, const Frame<2>& frame,
                         std::vector<std::pair<Coat, std::uint32_t>> cells) {
        const auto columns = static_cast<std::uint32_t>(tiles.grid.columns());
        std::sort(cells.begin(), cells.end());
        for (std::size_t next = 0; next < cells.size();) {
            const auto [coat, first] = cells[next++];
            std::uint32_t end = first + 1;
            while (end % columns != 0 && next < cells.size() && cells[next] == std::pair(coat, end)) ++next, ++end;
            const std::uint32_t column = first % columns, row = first / columns;
            Contour outline = corners_of({{1.0 * column, 1.0 * row}, {1.0 * (column + end - first), row + 1.0}});
            for (DVec2& corner : outline) corner = frame.to_world(multiply(corner, widen(tiles.grid.cell_size())));
            add_area(std::move(outline), coat);
        }
    }

    void add_areas(const Shape2& shape, const Frame<2>& frame) {
        if (shape.kind() == ShapeKind::compound) {
            for (const Part<2>& part : geometry_of<CompoundGeometry<2>>(shape).parts)
                add_areas(part.shape, frame.to_world(part.frame));
            return;
        }
        std::vector<std::pair<Coat, std::uint32_t>> whole_tiles;
        for_each_piece(shape, frame, region_, [&](const Convex<2>& piece) {
            if (shape.kind() == ShapeKind::tiles && piece.core == Core::box)
                whole_tiles.push_back({{piece.one_way, piece.piece.material}, piece.piece.element});
            else
                add_piece(piece);
            return true;
        });
        if (!whole_tiles.empty()) add_whole_tiles(geometry_of<TilesGeometry>(shape), frame, std::move(whole_tiles));
    }

    const Camera& camera_;
    Sketch& sketch_;
    Rect frame_;                   // a little larger than the picture
    Rect region_ = Rect::empty();  // the same in the world
    int segments_ = 0;
    std::map<Coat, std::vector<Contour>> areas_;
};

}  // namespace

void draw_flat(const ShapedSubject<2>& subject, const Camera& camera, double grid, bool seams, Sketch& sketch) {
    Flat plan(camera, sketch);
    plan.draw_background(grid);
    for (std::size_t i = 0; i < subject.figures.size(); ++i)
        plan.draw_figure(subject.figures[i], subject.shapes[i], seams);
}

}  // namespace graze::io::view
