#include "io/view/canvas.hpp"

#include <cairo.h>

#include "draw/pen.hpp"
#include "io/text/text.hpp"

namespace graze::io::view {
namespace {

Owned<cairo_surface_t> surface_of(Canvas& canvas) {
    return {cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(canvas.pixels.data()),
                                                CAIRO_FORMAT_RGB24, canvas.width, canvas.height, 4 * canvas.width),
            cairo_surface_destroy};
}

void require_success(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS)
        throw InputError(std::string("cannot draw the picture: ") + cairo_status_to_string(status));
}

// Cairo's coordinates have 24 bits before the point, so everything is clipped to `room` first.
struct Painter {
    cairo_t* context;
    const Font& font;
    Rect room;

    void operator()(const Area& area) const {
        for (const Contour& contour : area.contours) {
            cairo_new_sub_path(context);
            for (const DVec2& point : clip_polygon(contour, room)) cairo_line_to(context, point[0], point[1]);
        }
        cairo_fill(context);
    }

    void operator()(const Stroke& stroke) const {
        for (const Contour& contour : stroke.contours) {
            std::optional<DVec2> pen;
            for (std::size_t i = 1; i < contour.size(); ++i) {
                DVec2 from = contour[i - 1], to = contour[i];
                if (!clip_segment(room, from, to)) continue;
                if (!pen || length_squared(*pen - from) > 1e-6) cairo_move_to(context, from[0], from[1]);
                cairo_line_to(context, to[0], to[1]);
                pen = to;
            }
        }
        const double dash = stroke.dash / 2;
        cairo_set_dash(context, &dash, dash > 0 ? 1 : 0, 0);
        cairo_set_line_width(context, stroke.width);
        cairo_stroke(context);
    }

    void operator()(const Text& text) const {
        font.select(context, text.size);
        cairo_move_to(context, text.start[0], std::round(text.start[1]));  // a baseline between two rows would blur
        cairo_text_path(context, plain_text(text.text).c_str());           // unlike glyphs, paths keep their spacing
        cairo_fill(context);
    }
};

}  // namespace

void paint(const Sketch& sketch, const Font& font, Canvas& canvas) {
    const Owned<cairo_t> context(cairo_create(surface_of(canvas).get()), cairo_destroy);
    cairo_set_line_cap(context.get(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(context.get(), CAIRO_LINE_JOIN_ROUND);
    for (const auto& item : sketch.items) {
        const Color color = std::visit([](const auto& any) { return any.color; }, item);
        cairo_set_source_rgba(context.get(), color.channel(0) / 255.0, color.channel(1) / 255.0,
                              color.channel(2) / 255.0, color.opacity);
        std::visit(Painter{context.get(), font, sketch.frame().grown(32 * sketch.scale())}, item);
    }
    require_success(cairo_status(context.get()));
}

std::string to_png(Canvas& canvas) {
    std::string png;
    const auto append = [](void* out, const unsigned char* bytes, unsigned size) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(bytes), size);
        return CAIRO_STATUS_SUCCESS;
    };
    require_success(cairo_surface_write_to_png_stream(surface_of(canvas).get(), append, &png));
    return png;
}

}  // namespace graze::io::view
