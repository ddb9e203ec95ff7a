// Takes the place of Emscripten's, which moves four bytes at a time, and through which every struct is copied.
#include <wasm_simd128.h>

#include <stddef.h>

// With no_builtin, the compiler does not turn these loops into calls of this very function.
extern "C" __attribute__((no_builtin)) void* memcpy(void* destination, const void* source, size_t size) {
    auto* to = static_cast<unsigned char*>(destination);
    const auto* from = static_cast<const unsigned char*>(source);
    constexpr size_t block = sizeof(v128_t);
    if (size < block) {
        for (size_t i = 0; i < size; ++i) to[i] = from[i];
        return destination;
    }
    const size_t last = size - block;
    for (size_t i = 0; i < last; i += block) wasm_v128_store(to + i, wasm_v128_load(from + i));
    wasm_v128_store(to + last, wasm_v128_load(from + last));
    return destination;
}
