// World's members are defined file by file, and each file ends by instantiating its own. Where the folder is compiled
// as one unit, that may be done only once and after them all, so it is left to world_unity.cpp.
#pragma once

#ifdef GRAZE_UNITY_CORE
#define GRAZE_INSTANTIATE_WORLD
#else
#define GRAZE_INSTANTIATE_WORLD \
    template class World<2>;    \
    template class World<3>;
#endif
