//! Values as text.

use std::time::Duration;

use bt_dsl::program::{Program, Value};

/// A value as a scenario would write it.
pub fn show_value(program: &Program, value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::I32(number) => number.to_string(),
        Value::U32(number) => number.to_string(),
        Value::F32(number) => format!("{number:?}"),
        Value::F64(number) => format!("{number:?}"),
        Value::Duration(0) => "0s".to_owned(),
        Value::Duration(nanos @ ..1_000_000) => format!("{}ms", *nanos as f64 / 1e6),
        Value::Duration(nanos) => format!("{:?}", Duration::from_nanos(*nanos)),
        Value::Vec2([x, y]) => format!("vec2({x:?}, {y:?})"),
        Value::Vec3([x, y, z]) => format!("vec3({x:?}, {y:?}, {z:?})"),
        Value::Str(text) => format!("{text:?}"),
        Value::Option(None) => "None".to_owned(),
        Value::Option(Some(inner)) => format!("Some({})", show_value(program, inner)),
        Value::Variant(id, index) => {
            format!("{}::{}", program[*id].item.name, program[*id].variants[*index].name)
        }
        Value::Symbol(constant) => program[*constant].item.name.clone(),
        Value::EmptyFeedback => "Feedback()".to_owned(),
        Value::EmptyBelief(_) => "Belief()".to_owned(),
        Value::Unknown => "?".to_owned(),
    }
}
