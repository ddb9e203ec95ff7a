// A typeface, as Cairo and Fontconfig find and measure it.
#pragma once

#include <cairo.h>

#include <filesystem>
#include <memory>

#include "io/view/sketch.hpp"

namespace graze::io::view {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class Font {
public:
    // With no file, DejaVu Sans or what the system has in its place. Throws an InputError.
    explicit Font(const std::filesystem::path& file);

    double width(std::string_view text, double size) const;
    // `text`, cut short with dots if it is wider than `room`.
    std::string fitted(std::string_view text, double size, double room) const;
    void select(cairo_t* context, double size) const;

private:
    Owned<cairo_font_face_t> face_;
    Owned<cairo_t> ruler_;
};

}  // namespace graze::io::view
