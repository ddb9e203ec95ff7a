// A class may be instantiated only once in a program, so World's members are defined in headers that only this file
// includes.
#include "world/api/body_members.hpp"
#include "world/api/character_members.hpp"
#include "world/api/chunk_members.hpp"
#include "world/api/contact_members.hpp"
#include "world/api/edit_members.hpp"
#include "world/api/force_members.hpp"
#include "world/api/history_members.hpp"
#include "world/api/property_members.hpp"
#include "world/api/rollback_members.hpp"
#include "world/api/shape_members.hpp"
#include "world/api/teleport_members.hpp"
#include "world/api/world_members.hpp"

template class graze::World<2>;
template class graze::World<3>;
