mod camellos;
mod luces;
mod seat;
mod solver;
