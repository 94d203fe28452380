//! Adaptive experiments.
