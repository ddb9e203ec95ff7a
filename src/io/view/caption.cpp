#include "io/view/caption.hpp"

#include <fmt/core.h>

#include "io/view/marks.hpp"

namespace graze::io::view {
namespace {

constexpr double inset = 14, small_text = 11.5;

// What a reader cannot tell by looking.
std::string notes_on(const Caption& caption, const Subject& subject, const Camera& camera) {
    std::string notes;
    const auto add = [&](const std::string& note) { notes += (notes.empty() ? "" : ", ") + note; };
    const auto outside = std::count_if(subject.figures.begin(), subject.figures.end(), [&](const Figure& figure) {
        return figure.moves && figure.role != Role::ghost && !figure.endless &&
               !camera.project(figure.bounds).overlaps({{0, 0}, {1.0 * camera.width, 1.0 * camera.height}});
    });
    if (outside > 0) add(fmt::format("{} moving {} out of view", outside, outside == 1 ? "body" : "bodies"));
    if (std::any_of(subject.figures.begin(), subject.figures.end(), [&](const Figure& figure) {
            return !figure.moves && !figure.endless && !camera.has_in_view(figure.bounds.center());
        }))
        add("part of the level");
    if (std::isfinite(caption.cut)) add(fmt::format("cut at {:.4g}", caption.cut));
    if (caption.grid > 0) add(fmt::format("grid of {:g} {}", caption.grid, caption.grid == 1 ? "unit" : "units"));
    return notes;
}

void draw_legend(const Subject& subject, const Font& font, DVec2 at, double end, Sketch& sketch) {
    const double scale = sketch.scale(), size = small_text * scale;
    const auto add_entry = [&](const char* name, const auto& draw_symbol) {
        const double width = 17 * scale + font.width(name, size);
        if (at[0] + width > end) return;
        draw_symbol(DVec2{at[0] + 6 * scale, at[1] - 0.33 * size});
        sketch.add(Text{name, {at[0] + 17 * scale, at[1]}, size, theme::faint_ink});
        at[0] += width + 14 * scale;
    };
    constexpr std::pair<Role, const char*> roles[] = {{Role::character, "character"}, {Role::dynamic, "dynamic"},
                                                      {Role::kinematic, "kinematic"}, {Role::trigger, "trigger"},
                                                      {Role::one_way, "one-way"},     {Role::fixed, "static"},
                                                      {Role::undecided, "undecided"}};
    for (const auto& entry : roles) {
        const auto has_role = [&](const auto& thing) { return thing.role == entry.first; };
        if (std::none_of(subject.figures.begin(), subject.figures.end(), has_role) &&
            std::none_of(subject.tracks.begin(), subject.tracks.end(), has_role))
            continue;
        const Color color = color_of(entry.first);
        add_entry(entry.second, [&](const DVec2& center) {
            sketch.add_badge(rounded_rect(Rect::around(center, splat<2>(5 * scale)), 2 * scale),
                             color.faded(entry.first == Role::trigger || entry.first == Role::undecided ? 0.3f : 1),
                             color.towards(theme::ink, 0.25f), 0.8 * scale);
        });
    }
    if (!subject.contacts.empty())
        add_entry("contact", [&](const DVec2& center) { draw_dot(center, theme::contact, sketch); });
    if (!subject.impacts.empty()) add_entry("impact", [&](const DVec2& center) { draw_impact(center, 1, sketch); });
    if (!subject.beams.empty())
        add_entry("ray", [&](const DVec2& center) {
            sketch.add(Stroke{{{center - DVec2{6 * scale, 0}, center + DVec2{6 * scale, 0}}}, theme::ray, 1.4 * scale});
        });
}

}  // namespace

double caption_height(int width) {
    return std::round(52 * Sketch::scale_for(width));
}

void draw_caption(const Caption& caption, const Subject& subject, const Camera& camera, const Font& font,
                  Sketch& sketch) {
    const double scale = sketch.scale(), top = sketch.height - caption_height(sketch.width);
    const double left = inset * scale, right = sketch.width - left, size = small_text * scale;
    const Rect frame = sketch.frame();
    sketch.add(Area{{{{0, top}, {frame.max[0], top}, frame.max, {0, frame.max[1]}}}, theme::white});
    sketch.add(Stroke{{{{0, top + 0.5}, {frame.max[0], top + 0.5}}}, theme::ink.faded(0.15f), 1});

    const double first_line = top + 21 * scale, second_line = top + 41 * scale, title_size = 14 * scale;
    const std::string notes = font.fitted(notes_on(caption, subject, camera), size, (right - left) / 2);
    const double notes_start = right - font.width(notes, size);
    const std::string title = font.fitted(caption.title, title_size, 0.6 * (notes_start - left));
    const double after_title = left + font.width(title, title_size) + (title.empty() ? 0 : 12 * scale);
    const std::string subtitle = font.fitted(caption.subtitle, size, notes_start - after_title - 12 * scale);
    for (const Text& text : {Text{title, {left, first_line}, title_size, theme::ink},
                             Text{subtitle, {after_title, first_line}, size, theme::faint_ink},
                             Text{notes, {notes_start, first_line}, size, theme::faint_ink}})
        if (!text.text.empty()) sketch.add(text);
    draw_legend(subject, font, {left, second_line}, right, sketch);
}

}  // namespace graze::io::view
