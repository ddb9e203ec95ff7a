#include "io/view/font.hpp"

#include <cairo-ft.h>
#include <fontconfig/fcfreetype.h>
#include <utf8.h>

#include "io/text/text.hpp"

namespace graze::io::view {
namespace {

cairo_font_face_t* face_in(const std::filesystem::path& file) {
    if (file.empty())
        return cairo_toy_font_face_create("DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    open_file(file);  // for the cause, if it cannot be opened
    int faces = 0;
    const Owned<FcPattern> pattern(
        FcFreeTypeQuery(reinterpret_cast<const FcChar8*>(to_text(file).c_str()), 0, nullptr, &faces), FcPatternDestroy);
    if (!pattern) throw InputError(to_text(file) + ": not a TrueType or OpenType font");
    return cairo_ft_font_face_create_for_pattern(pattern.get());
}

cairo_t* context_without_pixels() {
    const Owned<cairo_surface_t> surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 0, 0), cairo_surface_destroy);
    return cairo_create(surface.get());
}

}  // namespace

Font::Font(const std::filesystem::path& file)
    : face_(face_in(file), cairo_font_face_destroy), ruler_(context_without_pixels(), cairo_destroy) {}

void Font::select(cairo_t* context, double size) const {
    // Hinting would make widths depend on the system's settings, and differ from those in an SVG.
    const Owned<cairo_font_options_t> options(cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(context, options.get());
    cairo_set_font_face(context, face_.get());
    cairo_set_font_size(context, size);
}

double Font::width(std::string_view text, double size) const {
    select(ruler_.get(), size);
    cairo_text_extents_t extents{};
    cairo_text_extents(ruler_.get(), plain_text(text).c_str(), &extents);
    return extents.x_advance;
}

std::string Font::fitted(std::string_view text, double size, double room) const {
    constexpr std::size_t longest = 400;
    std::string kept = plain_text(text.substr(0, longest));
    if (width(kept, size) <= room) return kept;
    while (!kept.empty() && width(kept + "...", size) > room) {
        auto end = kept.end();
        utf8::unchecked::prior(end);
        kept.erase(end, kept.end());
    }
    return kept.empty() ? kept : kept + "...";
}

}  // namespace graze::io::view
