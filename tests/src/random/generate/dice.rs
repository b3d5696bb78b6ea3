//! The generator's random choices.

use bt_runtime::support::Random;

pub(super) struct Dice(Random);

impl Default for Dice {
    fn default() -> Self {
        Dice::new(0)
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(Random::new(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.u64(0, end as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn pick_from<T>(&mut self, options: impl Iterator<Item = T>) -> Option<T> {
        let mut options: Vec<_> = options.collect();
        (!options.is_empty()).then(|| options.swap_remove(self.below(options.len())))
    }

    /// One of the options that are `allowed`, by weight.
    pub fn weighted<T: Copy>(&mut self, options: &[(T, f32)], allowed: impl Fn(T) -> bool) -> T {
        let weight = |&(option, weight): &(T, f32)| if allowed(option) { weight } else { 0.0 };
        let weights: Vec<_> = options.iter().map(weight).collect();
        options[self.0.pick(&weights).expect("an option is allowed")].0
    }
}
