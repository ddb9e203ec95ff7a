#include <zlib.h>

#include <cstdlib>
#include <new>

#include "io/view/canvas.hpp"

namespace {

// zlib makes files a third smaller than stb's own deflate does.
unsigned char* deflate_with_zlib(unsigned char* data, int size, int* packed_size, int /*quality*/) {
    uLongf room = compressBound(size);
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed && compress2(packed, &room, data, size, 8) == Z_OK) {
        *packed_size = static_cast<int>(room);
        return packed;
    }
    std::free(packed);
    return nullptr;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflate_with_zlib
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace graze::io::view {

std::string to_png(const Canvas& canvas) {
    std::string png;
    const auto append = [](void* out, void* bytes, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    };
    if (!stbi_write_png_to_func(append, &png, canvas.width, canvas.height, 3, canvas.rgb.data(), 3 * canvas.width))
        throw std::bad_alloc();
    return png;
}

}  // namespace graze::io::view
