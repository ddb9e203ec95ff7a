#include "io/text/output.hpp"

namespace graze::io {

std::string printed(const Output& json) {
    return json.dump(-1, ' ', false, Output::error_handler_t::replace);
}

void add_piece(Output& json, const Piece& piece, const std::string& suffix) {
    json["part" + suffix] = piece.part;
    json["element" + suffix] = piece.element;
    json["material" + suffix] = piece.material;
}

}  // namespace graze::io
