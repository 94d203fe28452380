mod camellos;
mod luces;
mod seat;
