//! What only a file needs: comments, and no name that is declared and never used. rustc reports
//! none of that in a macro's output, so a macro is spared the work.

#![cfg_attr(not(feature = "files"), allow(dead_code))]

use super::function::Parameter;
use super::names::Names;
use proc_macro2::{Group, Ident, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote};
use std::cell::RefCell;
use std::collections::BTreeSet;

pub struct Readable {
    /// Formats items.
    format: fn(TokenStream) -> String,
    /// The lines that each marker stands for.
    pub texts: RefCell<Vec<Text>>,
    /// The names in the functions that have become text, since the last code block.
    names_used: RefCell<BTreeSet<String>>,
}

pub enum Text {
    Comment(String),
    /// A function, formatted at once since its tokens take many times the memory.
    Function {
        comment: String,
        code: String,
    },
}

impl Readable {
    pub fn new(format: fn(TokenStream) -> String) -> Self {
        Readable { format, texts: RefCell::default(), names_used: RefCell::default() }
    }

    /// The names in a code block and in its functions.
    pub fn take_names_used(&self, block: &TokenStream) -> BTreeSet<String> {
        let mut names = self.names_used.take();
        add_names(block.clone(), &mut names);
        names
    }

    /// `__bt_text_7!();`, which may stand as a statement or as an item.
    fn marker(&self, text: Text) -> TokenStream {
        let mut texts = self.texts.borrow_mut();
        let marker = format_ident!("__bt_text_{}", texts.len());
        texts.push(text);
        quote!(#marker!();)
    }
}

impl Names<'_> {
    /// A statement that becomes a comment in a file, and nothing in a macro.
    pub fn comment(&self, text: impl FnOnce() -> String) -> Option<TokenStream> {
        Some(self.file.as_ref()?.marker(Text::Comment(text())))
    }

    /// Whether a variable's name has to go, since the code of a file never uses it.
    pub fn is_unused(&self, name: &str, code: &TokenStream) -> bool {
        self.file.is_some() && !names_in(code).contains(name)
    }

    /// A function, generic over an agent with these `bounds` if it has any.
    pub fn function(
        &self,
        name: &Ident,
        bounds: Option<TokenStream>,
        parameters: &[Parameter],
        result: Option<TokenStream>,
        body: TokenStream,
    ) -> TokenStream {
        let used = self.file.as_ref().map(|_| names_in(&body));
        let names = parameters.iter().map(|Parameter { name, .. }| {
            let is_unused = used.as_ref().is_some_and(|used| !used.contains(&name.to_string()));
            if is_unused { format_ident!("_{name}") } else { name.clone() }
        });
        let types = parameters.iter().map(|parameter| &parameter.ty);
        let (bounds, result) = (bounds.into_iter(), result.into_iter());
        quote!(fn #name #(<A: #bounds>)* (#(#names: #types),*) #(-> #result)* { #body })
    }

    /// A function as it goes into its code block.
    pub fn finished(&self, item: TokenStream, comment: impl FnOnce() -> String) -> TokenStream {
        let Some(file) = &self.file else { return item };
        let item = self.unambiguous(item);
        add_names(item.clone(), &mut file.names_used.borrow_mut());
        file.marker(Text::Function { comment: comment(), code: (file.format)(item) })
    }
}

fn names_in(code: &TokenStream) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    add_names(code.clone(), &mut names);
    names
}

/// Adds the names that start a path.
fn add_names(code: TokenStream, names: &mut BTreeSet<String>) {
    let (mut continues_path, mut joined) = (false, None);
    for token in code {
        match &token {
            // The block of a tested subtree has imports of its own.
            TokenTree::Group(group) if is_code_block(group) => {}
            TokenTree::Group(group) => add_names(group.stream(), names),
            TokenTree::Ident(name) if !continues_path => _ = names.insert(name.to_string()),
            _ => {}
        }
        let punct = if let TokenTree::Punct(punct) = token { Some(punct) } else { None };
        continues_path = match (joined, punct.as_ref().map(|punct| punct.as_char())) {
            (Some('.'), _) => false,
            (_, Some('.')) | (Some(':'), Some(':')) => true,
            _ => false,
        };
        joined =
            punct.filter(|punct| punct.spacing() == Spacing::Joint).map(|punct| punct.as_char());
    }
}

fn is_code_block(group: &Group) -> bool {
    let mut tokens = group.stream().into_iter();
    matches!(tokens.next(), Some(TokenTree::Ident(first)) if first == "use")
        && matches!(tokens.last(), Some(TokenTree::Ident(last)) if last == "__BT_BLOCK")
}
