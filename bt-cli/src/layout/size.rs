//! The sizes of the language's types, as rustc lays them out for the machine that `btc` runs on.

use bt_dsl::emit::layout::SlotType;
use bt_dsl::program::{DataField, Program, Type};
use bt_runtime::{Belief, Feedback, Sample, Status, Vec2, Vec3};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Size {
    pub bytes: u64,
    pub alignment: u64,
    /// So many bit patterns of one part are no value, and an enum around it can take them for its tag.
    spare_patterns: u64,
    /// The size of that part.
    spare_bytes: u64,
}

/// Keeps each answer, since types share their parts.
pub struct Sizes<'p> {
    program: &'p Program,
    known: BTreeMap<Type, Option<Size>>,
}

impl<'p> Sizes<'p> {
    pub fn new(program: &'p Program) -> Self {
        Sizes { program, known: BTreeMap::new() }
    }

    pub fn of_slot(&mut self, ty: &SlotType) -> Option<Size> {
        match ty {
            SlotType::Nanos => Some(Size::of::<u64>()),
            SlotType::U16 => Some(Size::of::<u16>()),
            SlotType::Status => Some(Size::of::<Status>()),
            SlotType::Bits(bytes) => Some(Size::plain(*bytes as u64, 1)),
            SlotType::Value(ty) => self.of_type(ty),
        }
    }

    /// `None` for a type that holds one of the game's.
    pub fn of_type(&mut self, ty: &Type) -> Option<Size> {
        if !self.known.contains_key(ty) {
            let size = self.measure(ty);
            self.known.insert(ty.clone(), size);
        }
        self.known[ty]
    }

    fn measure(&mut self, ty: &Type) -> Option<Size> {
        let program = self.program;
        Some(match ty {
            Type::Bool => Size::tag(1, 2),
            Type::I32 | Type::U32 | Type::F32 => Size::of::<u32>(),
            Type::F64 => Size::of::<f64>(),
            Type::Duration => Size::of::<Duration>().with_spare((1 << 32) - 1_000_000_000, 4),
            Type::Vec2 => Size::of::<Vec2>(),
            Type::Vec3 => Size::of::<Vec3>(),
            Type::Str => Size::of::<&str>().with_spare(1, size_of::<usize>() as u64),
            Type::Option(inner) => self.of_type(inner)?.in_option(),
            Type::Enum(id) if program[*id].rust.is_none() => {
                let variants = program[*id].variants.iter().map(|one| self.of_fields(&one.fields));
                Size::of_enum(&variants.collect::<Option<Vec<_>>>()?)
            }
            Type::Struct(id) if program[*id].rust.is_none() => {
                Size::of_struct(&self.of_fields(&program[*id].fields)?)
            }
            Type::Tuple(parts) => Size::of_struct(
                &parts.iter().map(|part| self.of_type(part)).collect::<Option<Vec<_>>>()?,
            ),
            Type::List(item, room) => {
                let item = self.of_type(item)?;
                let items = Size { bytes: item.bytes * *room as u64, ..item };
                Size::of_struct(&[items, Size::of::<u16>().with_spare(1, 2)]).in_option()
            }
            Type::Feedback(sample, capacity) => match **sample {
                Type::Vec2 => Size::of_feedback::<Vec2>(*capacity),
                Type::Vec3 => Size::of_feedback::<Vec3>(*capacity),
                _ => Size::of_feedback::<f32>(*capacity),
            },
            Type::Belief(sample) => match **sample {
                Type::Vec2 => Size::of::<Belief<Vec2>>(),
                Type::Vec3 => Size::of::<Belief<Vec3>>(),
                _ => Size::of::<Belief<f32>>(),
            },
            Type::Signal(carried) => {
                let value = match carried {
                    Some(carried) => self.of_type(carried)?,
                    None => Size::of::<()>(),
                };
                Size::of_struct(&[value, Size::of::<u64>().with_spare(1, 8)]).in_option()
            }
            Type::Enum(_)
            | Type::Struct(_)
            | Type::Opaque(_)
            | Type::Owned(_)
            | Type::Dynamic(_)
            | Type::Unknown => {
                return None;
            }
        })
    }

    fn of_fields(&mut self, fields: &[DataField]) -> Option<Vec<Size>> {
        fields.iter().map(|field| self.of_type(&field.ty)).collect()
    }
}

impl Size {
    pub fn plain(bytes: u64, alignment: u64) -> Self {
        Size { bytes, alignment, spare_patterns: 0, spare_bytes: 0 }
    }

    pub fn of<T>() -> Self {
        Size::plain(size_of::<T>() as u64, align_of::<T>() as u64)
    }

    fn with_spare(self, spare_patterns: u64, spare_bytes: u64) -> Self {
        Size { spare_patterns, spare_bytes, ..self }
    }

    fn tag(bytes: u64, variants: u64) -> Self {
        Size::plain(bytes, bytes)
            .with_spare(2_u64.saturating_pow(8 * bytes as u32) - variants, bytes)
    }

    /// rustc orders fields so that only the end is padded.
    fn of_struct(fields: &[Size]) -> Self {
        let alignment = fields.iter().map(|field| field.alignment).max().unwrap_or(1);
        let bytes = fields.iter().map(|field| field.bytes).sum::<u64>().next_multiple_of(alignment);
        let roomiest = fields.iter().max_by_key(|field| field.spare_patterns);
        Size { bytes, alignment, ..*roomiest.unwrap_or(&Size::of::<()>()) }
    }

    /// The smaller of a tag before each variant's fields, and one in the largest variant's spare patterns.
    fn of_enum(variants: &[Vec<Size>]) -> Self {
        let wholes: Vec<_> = variants.iter().map(|fields| Size::of_struct(fields)).collect();
        let (count, alignment) = (wholes.len() as u64, Size::of_struct(&wholes).alignment);
        let Some((index, &largest)) =
            wholes.iter().enumerate().max_by_key(|(_, one)| one.bytes).filter(|_| count > 1)
        else {
            return Size::of_struct(&wholes);
        };
        let least = [1, 2].into_iter().find(|bytes| count <= 1 << (8 * bytes)).unwrap_or(4);
        let finest = variants
            .iter()
            .flatten()
            .filter(|field| field.bytes > 0)
            .map(|field| field.alignment)
            .min();
        let tag = Size::tag(finest.unwrap_or(1).max(least), count);
        let tagged =
            variants.iter().map(|fields| Size::of_struct(&[&[tag], &fields[..]].concat()).bytes);
        let alignment_with_tag = alignment.max(tag.alignment);
        let bytes = tagged.max().unwrap_or(0).next_multiple_of(alignment_with_tag);
        let tagged = Size { bytes, alignment: alignment_with_tag, ..tag };

        let bytes = largest.bytes.next_multiple_of(alignment);
        let fits = |(other, whole): (usize, &Size)| {
            other == index
                || largest.spare_bytes.next_multiple_of(whole.alignment) + whole.bytes <= bytes
        };
        let needed = if index == 0 || index + 1 == wholes.len() { count - 1 } else { count };
        let spare = largest
            .spare_patterns
            .checked_sub(needed)
            .filter(|_| wholes.iter().enumerate().all(fits));
        let packed =
            spare.map(|spare_patterns| Size { bytes, alignment, spare_patterns, ..largest });
        let rank = |size: &Size| (size.bytes, std::cmp::Reverse(size.spare_patterns));
        packed.filter(|packed| rank(packed) < rank(&tagged)).unwrap_or(tagged)
    }

    fn of_feedback<T: Sample>(capacity: usize) -> Self {
        let (empty, one) = (Size::of::<Feedback<T, 0>>(), Size::of::<Feedback<T, 1>>());
        Size::plain(empty.bytes + capacity as u64 * (one.bytes - empty.bytes), one.alignment)
    }

    fn in_option(self) -> Self {
        Size::of_enum(&[Vec::new(), vec![self]])
    }
}
