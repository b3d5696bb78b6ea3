//! Diagnostics to tokens that make rustc report them.

use crate::print::Printed;
use bt_dsl::diagnostic::{Diagnostic, MAX_SHOWN, printable};
use bt_dsl::driver::Compilation;
use bt_dsl::source::Sources;
use proc_macro::Span;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

/// What rustc can underline.
pub enum Anchor {
    Inline(Printed),
    /// The string literal that names the file.
    Path(Span),
}

pub fn diagnostics(compilation: &Compilation, anchor: &Anchor) -> TokenStream {
    let report = |diagnostic: &Diagnostic| {
        let (text, (first, last)) = match anchor {
            Anchor::Path(path) => (diagnostic.with_excerpts(&compilation.sources), (*path, *path)),
            Anchor::Inline(printed) => inline(diagnostic, &compilation.sources, printed),
        };
        let text = format!("[{}] {text}", diagnostic.code.id());
        match diagnostic.code.allow_name() {
            Some(name) => warning(name, &text, first.into()),
            None => error(&text, first.into(), last.into()),
        }
    };
    compilation.errors_first().take(MAX_SHOWN).map(report).collect()
}

fn inline(diagnostic: &Diagnostic, sources: &Sources, printed: &Printed) -> (String, (Span, Span)) {
    let span = diagnostic.span;
    if span.file != Compilation::ROOT {
        let import = sources.import_in_root(span.file).unwrap_or_default();
        return (diagnostic.with_excerpts(sources), printed.spans(import.start..import.end));
    }
    // rustc shows the excerpt itself, but a macro cannot give it a second label.
    let mut text = printable(&diagnostic.message);
    for label in &diagnostic.secondary {
        let file = printable(&sources[label.span.file].name);
        text +=
            &format!("\nnote: {} ({file}:{})", printable(&label.text), sources.line(label.span));
    }
    if let Some(help) = &diagnostic.help {
        text += &format!("\nhelp: {}", printable(help));
    }
    (text, printed.spans(span.start..span.end))
}

/// rustc underlines the whole call of `compile_error!`, so its two ends carry the two spans.
fn error(text: &str, first: proc_macro2::Span, last: proc_macro2::Span) -> TokenStream {
    let (head, tail) =
        (quote_spanned!(first=> ::core::compile_error!), quote_spanned!(last=> { #text }));
    quote!(#head #tail)
}

/// A macro's only way to warn is to use something deprecated.
fn warning(name: &str, text: &str, span: proc_macro2::Span) -> TokenStream {
    let declared = Ident::new(name, span.resolved_at(proc_macro2::Span::call_site()));
    let used = Ident::new(name, span);
    quote! {
        const _: () = {
            #[deprecated(note = #text)]
            #[allow(non_upper_case_globals)]
            const #declared: () = ();
            #used
        };
    }
}
