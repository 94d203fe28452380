//! Keeps the result of an experiment that several checks need.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::play::Halt;

pub struct Memo<K, V>(RefCell<BTreeMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Ord, V: Clone> Memo<K, V> {
    pub fn get_or_try(&self, key: K, experiment: impl FnOnce() -> Result<V, Halt>) -> Result<V, Halt> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        let result = experiment()?;
        Ok(self.0.borrow_mut().entry(key).or_insert(result).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_experiment_is_made_again_only_if_it_was_halted() {
        let memo = Memo::default();
        assert!(memo.get_or_try(1, || Err(Halt::OutOfBudget)).is_err());
        assert_eq!(memo.get_or_try(1, || Ok("first")).unwrap(), "first");
        assert_eq!(memo.get_or_try(1, || Ok("second")).unwrap(), "first");
        assert_eq!(memo.get_or_try(2, || Ok("second")).unwrap(), "second");
    }
}
