//! Inline bit sets: raw, and typed by what they hold.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Indexed;

/// A set of values in `WORDS` machine words. It is `Copy`, so hot loops never allocate.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mask<T, const WORDS: usize>([u64; WORDS], PhantomData<T>);

/// A set of numbers below `64 * WORDS`, for a solver's own numbering.
pub type Bits<const WORDS: usize> = Mask<usize, WORDS>;

impl<T: Indexed, const WORDS: usize> Mask<T, WORDS> {
    /// The set of nothing.
    pub const EMPTY: Self = Self([0; WORDS], PhantomData);

    /// The set of every value that fits.
    #[inline]
    pub fn full() -> Self {
        let word = |at: usize| {
            u64::MAX.unbounded_shr(64_usize.saturating_sub(T::COUNT.saturating_sub(64 * at)) as u32)
        };
        Self(std::array::from_fn(word), PhantomData)
    }

    /// The set of one value.
    #[inline]
    pub fn of(value: T) -> Self {
        Self::EMPTY.with(value)
    }

    /// This set and one more value.
    #[inline]
    #[must_use]
    pub fn with(mut self, value: T) -> Self {
        self.insert(value);
        self
    }

    /// This set less one value.
    #[inline]
    #[must_use]
    pub fn without(mut self, value: T) -> Self {
        self.remove(value);
        self
    }

    /// A hash that is the same on every machine, for a cache whose hits decide how much work is counted.
    #[doc(hidden)]
    #[inline]
    pub fn fingerprint(&self) -> u32 {
        // Fibonacci hashing, which mixes its high bits best.
        let mix = |hash: u64, word: &u64| (hash.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(self.0.iter().fold(0, mix), &0) >> 32) as u32
    }

    /// A bit for each of nine values in a row, from the one with this index.
    #[inline]
    pub(crate) fn nine_from(&self, index: usize) -> u16 {
        let (low, high) = (self.0[index / 64], self.0[(index / 64 + 1).min(WORDS - 1)]);
        ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u16 & 0x1ff
    }

    /// This set and nine more values in a row, from the one with this index.
    #[inline]
    pub(crate) fn with_nine_from(mut self, index: usize) -> Self {
        let bits = 0x1ff_u128 << (index % 64);
        self.0[index / 64] |= bits as u64;
        self.0[(index / 64 + 1).min(WORDS - 1)] |= (bits >> 64) as u64;
        self
    }

    /// Adds a value.
    #[inline]
    pub fn insert(&mut self, value: T) {
        self.0[value.index() / 64] |= 1 << (value.index() % 64);
    }

    /// Removes a value.
    #[inline]
    pub fn remove(&mut self, value: T) {
        self.0[value.index() / 64] &= !(1 << (value.index() % 64));
    }

    /// Whether the value is in the set.
    #[inline]
    pub fn contains(&self, value: T) -> bool {
        self.0[value.index() / 64] >> (value.index() % 64) & 1 == 1
    }

    /// How many values the set holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the two sets share a value.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    /// Whether every value of this set is in the other.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// The least value.
    #[inline]
    pub fn first(&self) -> Option<T> {
        self.iter().next()
    }

    /// The values, in order.
    #[inline]
    pub fn iter(&self) -> Values<T, WORDS> {
        Values { mask: *self, word: 0, bits: self.0[0] }
    }
}

/// The values of a [`Mask`], in order.
#[derive(Clone)]
pub struct Values<T, const WORDS: usize> {
    mask: Mask<T, WORDS>,
    word: usize,
    bits: u64,
}

impl<T: Indexed, const WORDS: usize> Iterator for Values<T, WORDS> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while self.bits == 0 {
            self.bits = *self.mask.0.get(self.word + 1)?;
            self.word += 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(T::from_index(self.word * 64 + bit))
    }
}

impl<T: Indexed, const WORDS: usize> IntoIterator for Mask<T, WORDS> {
    type Item = T;
    type IntoIter = Values<T, WORDS>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Indexed, const WORDS: usize> Extend<T> for Mask<T, WORDS> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.insert(value));
    }
}

impl<T: Indexed, const WORDS: usize> FromIterator<T> for Mask<T, WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut mask = Self::EMPTY;
        mask.extend(values);
        mask
    }
}

impl<T: Indexed, const WORDS: usize> Default for Mask<T, WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Indexed + fmt::Debug, const WORDS: usize> fmt::Debug for Mask<T, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $word:expr) => {
        impl<T, const WORDS: usize> $assign_trait for Mask<T, WORDS> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0 = std::array::from_fn(|at| $word(self.0[at], other.0[at]));
            }
        }

        impl<T, const WORDS: usize> $trait for Mask<T, WORDS> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
operator!(Sub sub, SubAssign sub_assign, difference);

#[inline]
fn difference(from: u64, taken: u64) -> u64 {
    from & !taken
}
