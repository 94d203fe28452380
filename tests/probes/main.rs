//! Proof that the probes are right: planted faults are caught by their own check alone, and rewording changes nothing.

mod broken;
mod camellos_mutants;
mod camellos_rewordings;
mod class;
mod game_mutants;
mod game_rewordings;
mod luces_mutants;
mod luces_rewordings;
mod own_rules;
mod practice;
mod undecided;
