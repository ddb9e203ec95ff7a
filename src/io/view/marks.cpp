#include "io/view/marks.hpp"

namespace graze::io::view {
namespace {

// A line in the world, split into what is seen and what the level hides.
struct SeenLine {
    std::vector<Contour> clear, hidden;

    void add(const Eye& eye, DVec3 from, DVec3 to) {
        constexpr double pixels_per_test = 2;
        if (!eye.camera.clip(from, to)) return;
        const double span = length(eye.camera.project(to) - eye.camera.project(from));
        const int pieces = eye.stage ? 1 + static_cast<int>(span / pixels_per_test) : 1;
        const DVec3 step = (to - from) / pieces;
        for (int i = 0; i < pieces; ++i) {
            const Sight sight = eye.sight_of(from + step * (i + 0.5));
            if (sight != Sight::behind_mover)
                join(sight == Sight::clear ? clear : hidden, eye.camera.project(from + step * i),
                     eye.camera.project(from + step * (i + 1)));
        }
    }

    void draw(Color color, double width, double dash, Sketch& sketch) {
        sketch.add(Stroke{std::move(hidden), color.faded(0.5f), 0.6 * width * sketch.scale(), 6 * sketch.scale()});
        sketch.add(Stroke{std::move(clear), color, width * sketch.scale(), dash * sketch.scale()});
    }
};

void draw_track(const Track& track, const Eye& eye, bool is_one_of_many, Sketch& sketch) {
    SeenLine travelled, skipped;
    for (std::size_t i = 1; i < track.points.size(); ++i)
        (track.points[i].teleported ? skipped : travelled).add(eye, track.points[i - 1].at, track.points[i].at);
    skipped.draw(track.color.faded(0.5f), 1, 12, sketch);
    travelled.draw(track.color.faded(is_one_of_many ? 0.55f : 1), is_one_of_many ? 0.8 : 2, 0, sketch);
}

void draw_beam(const Beam& beam, const Eye& eye, Sketch& sketch) {
    const DVec3 end = beam.from + beam.direction * std::min(beam.length, 1e4 * eye.camera.range);
    SeenLine line;
    line.add(eye, beam.from, end);
    line.draw(theme::ray, 1.4, 0, sketch);
    if (eye.camera.has_in_view(beam.from))
        sketch.add_badge(disc(eye.camera.project(beam.from), 2.8 * sketch.scale()), theme::white, theme::ray,
                         1.4 * sketch.scale());
    if (beam.hits && eye.camera.has_in_view(end)) draw_dot(eye.camera.project(end), theme::ray, sketch);
}

void draw_bounds(const Figure& figure, const Eye& eye, Sketch& sketch) {
    std::vector<DVec3> corners;
    add_corners(figure.bounds, corners);
    SeenLine edges;
    for (int bits = 0; bits < 8; ++bits)
        for (const int axis : {1, 2, 4})
            if ((bits & axis) == 0) edges.add(eye, corners[bits], corners[bits | axis]);
    edges.draw(theme::bounds, 0.8, 0, sketch);
}

// A contact is under its body more often than not, so it is drawn through that.
void draw_contacts(const std::vector<Spot>& contacts, const Eye& eye, Sketch& sketch) {
    const double size = sketch.scale() * (contacts.size() > 100 ? 0.5 : 1);
    Area dots{{}, theme::contact}, rims{{}, theme::white};
    Stroke normals{{}, theme::contact, 1.1 * size};
    for (const Spot& contact : contacts) {
        if (!eye.camera.has_in_view(contact.point) || eye.sight_of(contact.point) == Sight::behind_level) continue;
        const DVec2 at = eye.camera.project(contact.point);
        const DVec3 tip = contact.point + contact.normal * (11 * size * eye.camera.pixel_at(contact.point));
        normals.contours.push_back({at, eye.camera.project(tip)});
        rims.contours.push_back(disc(at, 3.2 * size));
        dots.contours.push_back(disc(at, 2.2 * size));
    }
    sketch.add(std::move(rims));
    sketch.add(std::move(normals));
    sketch.add(std::move(dots));
}

}  // namespace

Sight Eye::sight_of(const DVec3& point) const {
    if (!stage) return Sight::clear;
    const double clearance = 3 * camera.pixel_at(point);
    const DVec3 direction = camera.towards_eye(point), start = point + direction * clearance;
    const double reach = camera.perspective ? std::max(length(camera.eye - point) - clearance, 0.0) : infinity;
    if (stage->is_blocked(start, direction, reach, Stage::level | Stage::planes)) return Sight::behind_level;
    return stage->is_blocked(start, direction, reach, Stage::movers) ? Sight::behind_mover : Sight::clear;
}

void draw_impact(const DVec2& at, float opacity, Sketch& sketch) {
    sketch.add_badge(star(at, 7.5 * sketch.scale()), theme::impact.faded(opacity), theme::white.faded(opacity),
                     0.7 * sketch.scale());
}

void draw_dot(const DVec2& at, Color color, Sketch& sketch) {
    sketch.add_badge(disc(at, 3.2 * sketch.scale()), color, theme::white, 0.9 * sketch.scale());
}

void draw_marks(const Subject& subject, const Eye& eye, bool bounds, Sketch& sketch) {
    const Camera& camera = eye.camera;
    for (const Figure& figure : subject.figures)
        if (bounds && !figure.endless && figure.role != Role::ghost) draw_bounds(figure, eye, sketch);
    for (const Track& track : subject.tracks) draw_track(track, eye, subject.tracks.size() > 16, sketch);
    for (const Beam& beam : subject.beams) draw_beam(beam, eye, sketch);
    draw_contacts(subject.contacts, eye, sketch);
    for (const Spot& landmark : subject.landmarks)
        if (camera.has_in_view(landmark.point) && eye.sight_of(landmark.point) != Sight::behind_level)
            draw_dot(camera.project(landmark.point), theme::faint_ink, sketch);
    for (const Spot& impact : subject.impacts)
        if (camera.has_in_view(impact.point))
            draw_impact(camera.project(impact.point), eye.sight_of(impact.point) == Sight::behind_level ? 0.5f : 1,
                        sketch);

    // A bullet is smaller than a pixel.
    constexpr std::size_t most_dots = 256;
    const auto is_speck = [&](const Figure& figure) {
        const DVec3 center = figure.bounds.center();
        return figure.moves && figure.role != Role::ghost && !figure.endless && camera.has_in_view(center) &&
               figure.size() < 3 * sketch.scale() * camera.pixel_at(center);
    };
    if (static_cast<std::size_t>(std::count_if(subject.figures.begin(), subject.figures.end(), is_speck)) > most_dots)
        return;
    for (const Figure& figure : subject.figures)
        if (is_speck(figure)) draw_dot(camera.project(figure.bounds.center()), figure.color, sketch);
}

}  // namespace graze::io::view
