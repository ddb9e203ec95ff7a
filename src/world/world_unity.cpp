// The last file of the folder, by name and in CMakeLists.txt; see instantiate.hpp.
#include "world/state.hpp"

#ifdef GRAZE_UNITY_CORE
template class graze::World<2>;
template class graze::World<3>;
#endif
