//! Plain vectors, so that no engine's version of a maths crate is part of the API.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident, $short:ident, $mint:ident, $n:literal, $x:ident $(, $rest:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name {
            #[doc = concat!("The `", stringify!($x), "` component.")]
            pub $x: f32,
            $(#[doc = concat!("The `", stringify!($rest), "` component.")] pub $rest: f32,)*
        }

        #[doc = concat!("Makes a [`", stringify!($name), "`], as the language writes it.")]
        #[inline]
        pub const fn $short($x: f32 $(, $rest: f32)*) -> $name {
            $name { $x $(, $rest)* }
        }

        impl $name {
            /// All components 0.
            pub const ZERO: Self = Self { $x: 0.0 $(, $rest: 0.0)* };

            /// A vector from its components.
            #[inline]
            pub const fn new($x: f32 $(, $rest: f32)*) -> Self {
                Self { $x $(, $rest)* }
            }

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> f32 {
                self.$x * other.$x $(+ self.$rest * other.$rest)*
            }

            /// The Euclidean length.
            #[inline]
            pub fn length(self) -> f32 {
                libm::sqrtf(self.dot(self))
            }

            /// The Euclidean distance to `other`.
            #[inline]
            pub fn distance(self, other: Self) -> f32 {
                (self - other).length()
            }

            /// The same direction with length 1, or zero if the length is 0 or not finite.
            #[inline]
            pub fn normalize(self) -> Self {
                let length = self.length();
                if length > 0.0 && length.is_finite() { self / length } else { Self::ZERO }
            }
        }

        operator!($name, Add add AddAssign add_assign, other: $name, a => Self::new(a.$x + other.$x $(, a.$rest + other.$rest)*));
        operator!($name, Sub sub SubAssign sub_assign, other: $name, a => Self::new(a.$x - other.$x $(, a.$rest - other.$rest)*));
        operator!($name, Mul mul MulAssign mul_assign, factor: f32, a => Self::new(a.$x * factor $(, a.$rest * factor)*));
        operator!($name, Div div DivAssign div_assign, divisor: f32, a => Self::new(a.$x / divisor $(, a.$rest / divisor)*));

        impl Mul<$name> for f32 {
            type Output = $name;

            #[inline]
            fn mul(self, vector: $name) -> $name {
                vector * self
            }
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::new(-self.$x $(, -self.$rest)*)
            }
        }

        impl From<[f32; $n]> for $name {
            #[inline]
            fn from([$x $(, $rest)*]: [f32; $n]) -> Self {
                Self { $x $(, $rest)* }
            }
        }

        impl From<$name> for [f32; $n] {
            #[inline]
            fn from(vector: $name) -> Self {
                [vector.$x $(, vector.$rest)*]
            }
        }

        #[cfg(feature = "glam")]
        through_array!($name, glam_0_32::$name, $n);
        #[cfg(feature = "glam")]
        through_array!($name, glam_0_33::$name, $n);
        #[cfg(feature = "mint")]
        through_array!($name, mint::$mint<f32>, $n);
    };
}

macro_rules! operator {
    ($name:ident, $op:ident $method:ident $assign:ident $assign_method:ident, $right:ident: $ty:ty, $left:ident => $result:expr) => {
        impl $op<$ty> for $name {
            type Output = Self;

            #[inline]
            fn $method(self, $right: $ty) -> Self {
                let $left = self;
                $result
            }
        }

        impl $assign<$ty> for $name {
            #[inline]
            fn $assign_method(&mut self, $right: $ty) {
                *self = self.$method($right);
            }
        }
    };
}

#[cfg(any(feature = "glam", feature = "mint"))]
macro_rules! through_array {
    ($ours:ty, $theirs:ty, $n:literal) => {
        through_array!($ours => $theirs, $n);
        through_array!($theirs => $ours, $n);
    };
    ($from:ty => $to:ty, $n:literal) => {
        impl From<$from> for $to {
            #[inline]
            fn from(vector: $from) -> Self {
                Into::<[f32; $n]>::into(vector).into()
            }
        }
    };
}

vector! {
    /// A point or direction in the plane. It converts with `.into()` to and from arrays and, with
    /// the features of those names, the vectors of glam and mint.
    ///
    /// ```
    /// use bt_runtime::{Vec2, vec2};
    ///
    /// assert_eq!(Vec2::from([4.0, 6.0]).distance(vec2(1.0, 2.0)), 5.0);
    /// ```
    Vec2, vec2, Vector2, 2, x, y
}

vector! {
    /// A point or direction in space. It converts as [`Vec2`] does.
    ///
    /// ```
    /// use bt_runtime::{Vec3, vec3};
    ///
    /// assert_eq!(vec3(0.0, 0.0, 2.0).normalize(), vec3(0.0, 0.0, 1.0));
    /// assert_eq!(Vec3::ZERO.normalize(), Vec3::ZERO);
    /// ```
    Vec3, vec3, Vector3, 3, x, y, z
}
