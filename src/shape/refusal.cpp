#include "shape/refusal.hpp"

namespace graze::detail {

namespace {

struct Message : Geometry {
    String text;
};

}  // namespace

ShapeData Refusal::data() const {
    auto* message = Counted::make<Message>();
    message->text = message_;
    return {.geometry = message};
}

Refusal check_size(const char* what, float size) {
    if (!is_finite(size)) return Refusal(what, " is not finite");
    if (size < 0) return Refusal(what, " is negative");
    return {};
}

Refusal check_materials(const char* shape, std::size_t given, std::size_t needed, const char* elements) {
    if (given == 0 || given == needed) return {};
    return Refusal(shape, ": ", given, " materials for ", needed, " ", elements, "; give one for each, or none");
}

Refusal check_grid(const char* shape, int columns, std::size_t count, int least, Vec2 cell_size) {
    if (!is_finite(cell_size)) return Refusal(shape, ": the cell size is not finite");
    if (cell_size.x <= 0 || cell_size.y <= 0) return Refusal(shape, ": the cell size is negative or zero");
    if (columns < least) return Refusal(shape, ": too few columns: ", columns, " given, at least ", least, " needed");
    if (count > most_elements) return Refusal(shape, ": more than ", most_elements, " cells");
    if (count % columns != 0)
        return Refusal(shape, ": ragged rows: ", count, " values do not fill rows of ", columns, " columns");
    if (count / columns < static_cast<std::size_t>(least))
        return Refusal(shape, ": too few rows: ", count / columns, " given, at least ", least, " needed");
    return {};
}

}  // namespace graze::detail

namespace graze {

template <int D>
const char* Shape<D>::error() const {
    if (*this) return nullptr;
    if (!data_.geometry) return "the shape is empty: none was given, or it has been moved from";
    return detail::geometry_of<detail::Message>(*this).text.c_str();
}
template const char* Shape<2>::error() const;
template const char* Shape<3>::error() const;

}  // namespace graze
