// What JavaScript needs besides the C API: a way to be called back, and the size of the heap.
#include <malloc.h>

#include "graze/graze.h"

extern "C" {

// Answers for the innermost call that listens; see src/wasm/callback.ts.
__attribute__((import_module("graze"), import_name("call_back"))) bool graze_js_call_back(const void* subject,
                                                                                          int topic = 0);

GRAZE_API GrazeAccept* graze_js_accept() {
    return [](GrazeBody body, void*) { return graze_js_call_back(&body); };
}

GRAZE_API GrazeAllowContact* graze_js_allow_contact() {
    return [](const GrazeContact* contact, void*) { return graze_js_call_back(contact); };
}

GRAZE_API GrazeLineSink* graze_js_line_sink() {
    return [](const GrazeLine* line, void*) { graze_js_call_back(line); };
}

GRAZE_API GrazeZone* graze_js_zone(bool begins) {
    if (begins) return [](const char* name, void*) { graze_js_call_back(name, 1); };
    return [](const char* name, void*) { graze_js_call_back(name, 2); };
}

GRAZE_API size_t graze_js_bytes_in_use() {
    return mallinfo().uordblks;
}
}
