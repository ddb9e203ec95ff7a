// The host's library is no use here, but its header holds the code too.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
