#include "shared/text.hpp"

using graze::Vec2;

namespace {

constexpr std::size_t glyph_size = 5, pitch = glyph_size + 1, glyphs_in_band = 13;
constexpr std::string_view characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/.,";
constexpr std::string_view sheet =
    " ###  ####   #### ####  ##### #####  #### #   #  ###      # #   # #     #   # "
    "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## "
    "##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # # "
    "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # "
    "#   # ####   #### ####  ##### #      #### #   #  ###   ###  #   # ##### #   # "

    "#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # ##### "
    "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  "
    "# # # #   # ####  # # # ####   ###    #   #   # #   # # # #   #     #     #   "
    "#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #    "
    "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   ##### "

    " ###    #   ####  ####  #   # #####  ###  #####  ###   ###      #             "
    "#   #  ##       #     # #   # #     #         # #   # #   #    #              "
    "#   #   #    ###   ###  ##### ####  ####     #   ###   ####   #               "
    "#   #   #   #         #     #     # #   #   #   #   #     #  #            #   "
    " ###   ###  ##### ####      # ####   ###    #    ###   ###  #       #    #    ";
static_assert(sheet.size() == characters.size() * pitch * glyph_size);

void write_glyph(Canvas& canvas, Vec2 corner, std::size_t glyph, float dot, Color color) {
    for (std::size_t y = 0; y < glyph_size; ++y) {
        const std::size_t line = glyph / glyphs_in_band * glyph_size + y;
        for (std::size_t x = 0; x < glyph_size; ++x)
            if (sheet[(line * glyphs_in_band + glyph % glyphs_in_band) * pitch + x] == '#')
                canvas.rectangle(corner + Vec2{static_cast<float>(x), static_cast<float>(y)} * dot, {dot, dot}, color);
    }
}

}  // namespace

void write(Canvas& canvas, Vec2 corner, std::string_view text, float dot, Color color) {
    for (const char character : text) {
        if (const std::size_t glyph = characters.find(character); glyph != std::string_view::npos) {
            write_glyph(canvas, corner + Vec2{1, 1}, glyph, dot, 0x101420);
            write_glyph(canvas, corner, glyph, dot, color);
        }
        corner.x += pitch * dot;
    }
}

void write_centered(Canvas& canvas, float top, std::string_view text, float dot, Color color) {
    const float width = static_cast<float>(text.size() * pitch) * dot;
    write(canvas, {(canvas.size().x - width) / 2, top}, text, dot, color);
}

void write_ending(Canvas& canvas, std::string_view headline) {
    const float dot = std::round(canvas.size().y / 270), top = canvas.size().y / 4;
    canvas.rectangle({0, top}, {canvas.size().x, 40 * dot}, 0x101420, 0.75f);
    write_centered(canvas, top + 8 * dot, headline, 2 * dot, 0xFFD84A);
    write_centered(canvas, top + 27 * dot, "PRESS R TO PLAY AGAIN", dot);
}
