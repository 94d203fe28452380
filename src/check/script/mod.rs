//! Fixed dialogues.
