// What rollback and rewinding cost. No peer has them, so graze runs beside its own plain step and present rays.
#pragma once

#include "suite.hpp"

namespace bench {

Planner rollback(const Sources& from);
// Each player's hit boxes are one posed compound, or bodies of their own.
Planner rewound_rays(const Sources& from);
Planner rewound_bodies(const Sources& from);

inline bool runs_multiplayer(const Engine& engine) {
    return engine.name == "graze" || engine.name == baseline_engine().name;
}

}  // namespace bench
