//! A set of a composite's children.

/// Holds the indices below `8 * BYTES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const BYTES: usize>(pub(super) [u8; BYTES]);

impl<const BYTES: usize> Bits<BYTES> {
    pub const EMPTY: Self = Bits([0; BYTES]);

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 != 0)
    }

    #[inline]
    pub fn add(&mut self, index: usize) {
        if let Some(byte) = self.0.get_mut(index / 8) {
            *byte |= 1 << (index % 8);
        }
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        (0..8 * BYTES).filter(|&index| self.has(index))
    }
}
