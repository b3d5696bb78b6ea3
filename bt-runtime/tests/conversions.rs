//! Vectors convert to and from those of each library that a feature names.
#![cfg(all(feature = "glam", feature = "mint"))]

use bt_runtime::{Vec2, Vec3};

macro_rules! converts {
    ($test:ident, $plane:ty, $space:ty) => {
        #[test]
        fn $test() {
            let ours = (Vec2 { x: 1.0, y: 2.0 }, Vec3 { x: 3.0, y: 4.0, z: 5.0 });
            let (plane, space) = (<$plane>::from(ours.0), <$space>::from(ours.1));
            assert_eq!([plane.x, plane.y, space.x, space.y, space.z], [1.0, 2.0, 3.0, 4.0, 5.0]);
            assert_eq!((Vec2::from(plane), Vec3::from(space)), ours);
        }
    };
}

converts!(with_glam_0_32, glam_0_32::Vec2, glam_0_32::Vec3);
converts!(with_glam_0_33, glam_0_33::Vec2, glam_0_33::Vec3);
converts!(with_mint, mint::Vector2<f32>, mint::Vector3<f32>);
