//! Validates the Rust that a program holds, which goes into the generated code as it is.

use crate::diagnostic::{Code, Diagnostic, Sink, quoted};
use crate::syntax::Module;
use crate::syntax::ast::{ItemKind, RustText};
use syn::parse::{Parse, Parser};

pub fn validate(modules: &[Module], sink: &mut Sink) {
    for file in modules.iter().map(|module| &module.file) {
        let mut check = |rust: &RustText, what: &str, parse: &dyn Fn(&str) -> syn::Result<()>| {
            if !file.damage.spans.iter().any(|span| span.contains(rust.span))
                && let Err(cause) = parse(&rust.text)
            {
                let message = format!("{} is not a Rust {what}", quoted(&rust.text));
                let help = format!("write it as you would in Rust ({cause})");
                sink.push(Diagnostic::new(Code::Syntax, rust.span, message).help(help));
            }
        };
        for module in file.imports.iter().filter_map(|import| import.module.as_ref()) {
            check(module, "path", &|text| syn::Path::parse_mod_style.parse_str(text).map(drop));
        }
        for value in &file.rust_values {
            check(value, "expression", &|text| syn::Expr::parse.parse_str(text).map(drop));
        }
        for item in &file.items {
            if let ItemKind::Opaque(rust) = &item.kind {
                check(rust, "type", &|text| syn::Type::parse.parse_str(text).map(drop));
            }
        }
    }
}
