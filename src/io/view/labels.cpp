#include "io/view/labels.hpp"

namespace graze::io::view {
namespace {

constexpr std::size_t most_labels = 28;
// Of each kind. A crowd is better left unnamed than named at random.
constexpr std::size_t most_named = 16, most_speeds = 6;

struct Label {
    std::string text;
    Color color;
    Rect target;
};

double shared_area(const Rect& a, const Rect& b) {
    const DVec2 size = highest(lowest(a.max, b.max) - highest(a.min, b.min), {});
    return size[0] * size[1];
}

DVec2 nearest_in(const Rect& rect, const DVec2& point) {
    return lowest(highest(point, rect.min), rect.max);
}

class Wishes {
public:
    Wishes(const Subject& subject, const Eye& eye, const Sketch& sketch) : eye_(eye), sketch_(sketch) {
        for (const Role role : {Role::character, Role::dynamic, Role::kinematic, Role::ghost, Role::trigger})
            add_figures(subject, role);
        if (subject.impacts.size() <= most_speeds)
            for (const Spot& impact : subject.impacts) add_spot(impact, theme::impact, 6);
        if (subject.landmarks.size() <= most_labels)
            for (const Spot& landmark : subject.landmarks)
                if (eye.sight_of(landmark.point) != Sight::behind_level) add_spot(landmark, theme::faint_ink, 3);
        for (const Role role : {Role::undecided, Role::one_way, Role::fixed}) add_figures(subject, role);
    }

    std::vector<Label> labels;

private:
    void add_figures(const Subject& subject, Role role) {
        const auto has_role = [&](const Figure& figure) { return figure.role == role; };
        const auto count = std::count_if(subject.figures.begin(), subject.figures.end(), has_role);
        if (role == Role::fixed && static_cast<std::size_t>(count) > most_named) return;
        std::vector<Label> found;
        for (const Figure& figure : subject.figures) {
            const DVec3 center = figure.bounds.center();
            // A name that starts with '#' is only a number.
            if (figure.role != role || figure.name.empty() || figure.name[0] == '#' || figure.endless ||
                !eye_.camera.has_in_view(center))
                continue;
            if (role < Role::trigger && figure.name.find('#') != std::string::npos) continue;  // an importer made it up
            Rect target = eye_.camera.project(figure.bounds);
            if (subject.dimension == 3) target = Rect::around(target.center(), target.half() * 0.8);
            const DVec3 front = center + eye_.camera.towards_eye(center) * length(figure.bounds.half());
            const bool is_cut_off = eye_.stage && dot(center, subject.up) > eye_.stage->cut + figure.size() / 2;
            if (!figure.moves && (is_cut_off || eye_.sight_of(front) == Sight::behind_level ||
                                  largest_component(target.half()) > sketch_.width / (figure.is_glass() ? 3.0 : 8.0)))
                continue;
            const Color color = role == Role::fixed ? theme::faint_ink : figure.color.towards(theme::ink, 0.3f);
            found.push_back({role == Role::ghost ? figure.name + " (removed)" : figure.name, color,
                             target.joined(Rect::around(target.center(), splat<2>(4 * sketch_.scale())))});
        }
        if (found.size() <= most_named) labels.insert(labels.end(), found.begin(), found.end());
    }

    void add_spot(const Spot& spot, Color color, double radius) {
        if (spot.text.empty() || !eye_.camera.has_in_view(spot.point)) return;
        labels.push_back({spot.text, color.towards(theme::ink, 0.2f),
                          Rect::around(eye_.camera.project(spot.point), splat<2>(radius * sketch_.scale()))});
    }

    const Eye& eye_;
    const Sketch& sketch_;
};

// What a label had better not cover.
std::vector<Rect> obstacles_of(const Subject& subject, const Camera& camera, const std::vector<Label>& labels,
                               double scale) {
    constexpr std::size_t most = 4000;
    std::vector<Rect> obstacles;
    obstacles.reserve(labels.size());
    for (const Label& label : labels) obstacles.push_back(label.target);
    const auto add_line = [&](DVec3 from, DVec3 to) {
        if (!camera.clip(from, to)) return;
        const DVec2 start = camera.project(from), along = camera.project(to) - start;
        const int pieces = 1 + static_cast<int>(length(along) / (8 * scale));
        for (int i = 0; i < pieces && obstacles.size() < most; ++i) {
            const DVec2 at = start + along * (1.0 * i / pieces);
            if (obstacles.empty() || !obstacles.back().grown(3 * scale).contains({at, at}))
                obstacles.push_back(Rect::around(at, splat<2>(4 * scale)));
        }
    };
    for (const Figure& figure : subject.figures)
        if (figure.moves && obstacles.size() < most / 4 && camera.has_in_view(figure.bounds.center()))
            obstacles.push_back(camera.project(figure.bounds));
    for (const Beam& beam : subject.beams)
        add_line(beam.from, beam.from + beam.direction * std::min(beam.length, 1e4 * camera.range));
    for (const Track& track : subject.tracks)
        for (std::size_t i = 1; i < track.points.size(); ++i) add_line(track.points[i - 1].at, track.points[i].at);
    return obstacles;
}

}  // namespace

void draw_labels(const Subject& subject, const Eye& eye, const Font& font, const Rect& room, Sketch& sketch) {
    const double scale = sketch.scale(), size = 12.5 * scale;
    const std::vector<Label> labels = Wishes(subject, eye, sketch).labels;
    const std::vector<Rect> obstacles = obstacles_of(subject, eye.camera, labels, scale);
    constexpr DVec2 sides[] = {{0, -1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {1, 1}, {-1, 1}};

    std::vector<std::pair<Rect, Label>> placed;
    std::vector<Rect> taken;
    for (Label label : labels) {
        if (placed.size() == most_labels) break;
        label.text = font.fitted(label.text, size, sketch.width / 5.0);
        const DVec2 half{font.width(label.text, size) / 2 + 5.5 * scale, 9.5 * scale};
        Rect best{};
        double least = infinity;
        for (const double gap : {5, 16, 32})
            for (const DVec2& side : sides) {
                const DVec2 away = normalize_or(side, {});
                const DVec2 touch = label.target.center() + multiply(away, label.target.half()) + away * (gap * scale);
                const Rect rect = Rect::around(touch + multiply(side, half), half);
                const auto meets = [&](const Rect& other) { return other.grown(2 * scale).overlaps(rect); };
                if (!room.contains(rect) || std::any_of(taken.begin(), taken.end(), meets)) continue;
                double cost = (4 * gap + 6.0 * static_cast<double>(&side - sides)) * scale * scale;
                for (const Rect& obstacle : obstacles) cost += shared_area(obstacle, rect);
                if (cost < least) best = rect, least = cost;
            }
        if (least == infinity) continue;
        const DVec2 start = nearest_in(best, label.target.center());
        const DVec2 end = nearest_in(Rect::around(label.target.center(), label.target.half() * 0.75), start);
        sketch.add(Stroke{{{start, end}}, label.color.faded(0.8f), 0.8 * scale});
        taken.push_back(best);
        placed.emplace_back(best, std::move(label));
    }
    for (const auto& [rect, label] : placed) {
        sketch.add_badge(rounded_rect(rect, 4 * scale), theme::white.faded(0.92f), label.color.faded(0.4f),
                         0.7 * scale);
        sketch.add(Text{label.text, {rect.min[0] + 5.5 * scale, rect.center()[1] + 0.34 * size}, size, label.color});
    }
}

}  // namespace graze::io::view
