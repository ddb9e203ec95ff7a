#include "call.hpp"
#include "character_def.hpp"

using namespace graze;
using namespace graze::c;

GrazeCharacterDef graze_default_character_def() {
    return default_character_def;
}

void graze_character_def_init(GrazeCharacterDef* def, size_t size) {
    init_sized(def, size, default_character_def);
}

GrazeStatus graze_world_set_walk(GrazeWorld* world, GrazeBody character, GrazeVec walk) {
    return on_body(__func__, world, character,
                   [&]<int D>(Call&, World<D>& w, Body b) { w.set_walk(b, vec_of<D>(walk)); });
}

GrazeStatus graze_world_walk(const GrazeWorld* world, GrazeBody character, GrazeVec* walk) {
    return on_body(__func__, world, character,
                   [&](Call& call, const auto& w, Body b) { call.put(walk, to_c(w.walk(b))); });
}

GrazeStatus graze_world_move(GrazeWorld* world, GrazeBody character, GrazeVec walk, float dt,
                             GrazeCharacterState* state) {
    return on_body(__func__, world, character,
                   [&]<int D>(Call& call, World<D>& w, Body b) { call.answer(w.move(b, vec_of<D>(walk), dt), state); });
}

GrazeStatus graze_world_character(const GrazeWorld* world, GrazeBody character, GrazeCharacterState* state) {
    return on_body(__func__, world, character,
                   [&](Call& call, const auto& w, Body b) { call.put(state, to_c(w.character(b))); });
}

GrazeStatus graze_world_character_touches(const GrazeWorld* world, GrazeBody character,
                                          GrazeCharacterTouches* touches) {
    return on_body(__func__, world, character, [&](Call& call, const auto& w, Body b) {
        const auto state = w.character(b);
        call.put(touches, GrazeCharacterTouches{to_c(state.beside), to_c(state.steep), to_c(state.pushed), {}});
    });
}

GrazeStatus graze_world_set_character(GrazeWorld* world, GrazeBody character, const GrazeCharacterDef* def) {
    return on_body(__func__, world, character, [&]<int D>(Call& call, World<D>& w, Body b) {
        CharacterDef<D> converted;
        if (take_character_def(call, def, converted)) w.set_character(b, converted);
    });
}

GrazeStatus graze_world_resize(GrazeWorld* world, GrazeBody character, const GrazeShape* shape, bool* resized) {
    return on_body(__func__, world, character, [&]<int D>(Call& call, World<D>& w, Body b) {
        if (const Shape<D>* found = call.shape<D>(shape)) call.put(resized, w.resize(b, *found));
    });
}

GrazeStatus graze_world_drop_through(GrazeWorld* world, GrazeBody character) {
    return on_body(__func__, world, character, [&](Call&, auto& w, Body b) { w.drop_through(b); });
}
