//! Decides where lines break, and writes them.
//!
//! A block stays on one line if it was on one and fits. A list goes one entry to a line if it was
//! broken after its bracket, or does not fit. Each decision gives the same answer on its own output.

use super::measure::{Measure, measure};
use super::piece::{Piece, Role};

const WIDTH: usize = 100;
const INDENT: usize = 4;
/// The lead of an arm of a `match`, from the first decorator of its node on.
const DECORATED_ARM: &str = "=> @";

pub fn lay_out(pieces: &[Piece]) -> String {
    let mut layout = Layout {
        pieces,
        measures: measure(pieces),
        groups: vec![Group { bracket: b'{', shape: Shape::Expanded, indent: 0, lead: "" }],
        settled: vec![None; pieces.len()],
        closed: Shape::Flat,
        text: String::new(),
        column: 0,
        line_indent: 0,
    };
    (0..pieces.len()).for_each(|index| layout.write(index));
    layout.text
}

pub(super) struct Layout<'a> {
    pub(super) pieces: &'a [Piece<'a>],
    pub(super) measures: Vec<Measure>,
    /// The file, and the brackets that are open.
    groups: Vec<Group<'a>>,
    /// The shapes of later branches of an `if`, which follow the first.
    settled: Vec<Option<Shape>>,
    /// The shape of the group that closed last.
    closed: Shape,
    text: String,
    column: usize,
    line_indent: usize,
}

#[derive(Clone, Copy)]
struct Group<'a> {
    bracket: u8,
    shape: Shape,
    /// Of its entries.
    indent: usize,
    /// The first piece of the current entry, or of the current decorator.
    lead: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// On one line, with all that it holds.
    Flat,
    /// Broken only where the author broke it.
    Loose,
    /// An entry on each line.
    Expanded,
}

/// What stands before a piece.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    SameLine,
    Continuation,
    /// A new line for an entry, or for the node under a decorator.
    Entry,
    Closing,
}

impl Layout<'_> {
    fn write(&mut self, index: usize) {
        let (piece, group) = (&self.pieces[index], self.groups[self.groups.len() - 1]);
        let starts_entry = self.starts_entry(index, group);
        let gap = self.gap(index, group, starts_entry);
        let indent = if matches!(gap, Gap::Entry | Gap::Closing) {
            group.indent
        } else {
            group.indent + INDENT
        };

        let after_item = self.groups.len() == 1
            && index > 0
            && self.pieces[index - 1].text == "}"
            && self.closed == Shape::Expanded;
        let mut blank = if after_item {
            Some(true)
        } else if index == 0 || matches!(self.pieces[index - 1].role, Role::Open(_)) {
            Some(false)
        } else {
            None
        };
        let mut line_ends = false;
        for comment in &piece.comments {
            if comment.newlines > 0 || self.text.is_empty() {
                self.new_line(indent, blank.take().unwrap_or(comment.newlines > 1));
            } else {
                self.push(" ");
            }
            line_ends = comment.text.starts_with("//");
            // Two spaces at the end of a line mean something in Markdown.
            self.push(if comment.text.starts_with("///") {
                comment.text
            } else {
                comment.text.trim_end()
            });
        }
        let commented = !piece.comments.is_empty();
        let comment_starts_line =
            index > 0 && piece.comments.iter().any(|comment| comment.newlines > 0);
        let leads = comment_starts_line && piece.newlines == 0;
        match gap {
            _ if piece.role == Role::End => self.new_line(0, false),
            Gap::Closing => self.new_line(group.indent - INDENT, false),
            Gap::Entry if !leads => self.new_line(indent, blank.unwrap_or(piece.newlines > 1)),
            Gap::Continuation if !leads => self.new_line(indent, false),
            _ if line_ends => self.new_line(indent, false),
            _ if piece.spaced
                || comment_starts_line
                || commented && !matches!(piece.role, Role::Separator | Role::Close(_)) =>
            {
                self.push(" ")
            }
            _ => {}
        }

        if starts_entry && let Some(group) = self.groups.last_mut() {
            group.lead = piece.text;
        } else if piece.text == "@"
            && let Some(group) = self.groups.last_mut()
        {
            group.lead = DECORATED_ARM;
        }
        match piece.role {
            Role::Open(bracket) => self.open(index, bracket, group),
            Role::Close(_) => {
                self.closed = self.groups.pop().map_or(Shape::Flat, |group| group.shape)
            }
            _ => {}
        }
        self.push(piece.text);
    }

    fn starts_entry(&self, index: usize, group: Group) -> bool {
        let Some(previous) = index.checked_sub(1).map(|before| &self.pieces[before]) else {
            return true;
        };
        let piece = &self.pieces[index];
        let can_start =
            piece.role == Role::Word || matches!(piece.text, "@" | "#" | "if" | "while" | "match");
        match previous.role {
            Role::Open(_) => true,
            Role::Separator if previous.text == "," => self.measures[index - 1].separates_entries,
            Role::Separator => previous.text == ";",
            Role::Close(b'{') if piece.text == "if" && self.is_guard(index) => false,
            Role::Close(b'{') => {
                (can_start || matches!(piece.role, Role::Literal | Role::Prefix))
                    && group.bracket == b'{'
            }
            Role::Close(b'[') => group.lead == "#",
            Role::Close(_) | Role::Word => can_start && group.lead == "@",
            _ => false,
        }
    }

    fn gap(&self, index: usize, group: Group, starts_entry: bool) -> Gap {
        let piece = &self.pieces[index];
        let was_broken = piece.was_broken();
        let after_decorator = group.lead == "@" && starts_entry;
        match group.shape {
            _ if piece.role == Role::End => Gap::Entry,
            Shape::Flat => Gap::SameLine,
            Shape::Expanded if matches!(piece.role, Role::Close(_)) => Gap::Closing,
            Shape::Expanded if after_decorator => {
                let after_block =
                    self.pieces[index - 1].text == "}" && self.closed == Shape::Expanded;
                let fits = self.fits(index, self.head_end(index));
                if was_broken || after_block || !fits { Gap::Entry } else { Gap::SameLine }
            }
            Shape::Expanded if starts_entry => Gap::Entry,
            Shape::Expanded if self.follows_in_arm(index, group) => {
                let is_leaf = piece.text != "@";
                let end = if is_leaf {
                    self.next_of(index, &[";", ",", "{"])
                } else {
                    self.head_end(index)
                };
                if was_broken || !self.fits(index, end) { Gap::Continuation } else { Gap::SameLine }
            }
            _ if was_broken && may_break(&self.pieces[index - 1], piece) => Gap::Continuation,
            _ if matches!(piece.text, "&&" | "||")
                && !self.fits(index, self.next_of(index + 1, &["&&", "||", ",", ";", "{"])) =>
            {
                Gap::Continuation
            }
            _ => Gap::SameLine,
        }
    }

    /// Whether a decorator or the node starts here, after a decorator in an arm.
    fn follows_in_arm(&self, index: usize, group: Group) -> bool {
        if group.lead != DECORATED_ARM {
            return false;
        }
        let (previous, piece) = (&self.pieces[index - 1], &self.pieces[index]);
        let ends_decorator = match previous.role {
            Role::Word => self.pieces[index - 2].text == "@",
            role => role == Role::Close(b'('),
        };
        ends_decorator && (piece.role == Role::Word || piece.text == "@")
    }

    fn fits(&self, first: usize, last: usize) -> bool {
        self.column + self.measures[last].width - self.measures[first - 1].width <= WIDTH
    }

    fn open(&mut self, index: usize, bracket: u8, parent: Group) {
        let Measure { partner, has_comma, .. } = self.measures[index];
        let is_empty = partner == index + 1 && self.pieces[partner].comments.is_empty();
        let branches: Vec<_> = match self.settled[index] {
            None => std::iter::successors(Some(index), |&block| self.next_branch(block)).collect(),
            Some(_) => Vec::new(),
        };
        let last = branches.last().map_or(partner, |&block| self.measures[block].partner);
        let was_broken = self.measures[last].breaks > self.measures[index].breaks;
        // The bracket itself is not written yet, and a `;` may follow its partner.
        let fits =
            self.column + 2 + self.measures[last].width - self.measures[index].width <= WIDTH;
        let block = self.settled[index].unwrap_or(if was_broken || !fits {
            Shape::Expanded
        } else {
            Shape::Flat
        });
        branches.into_iter().for_each(|branch| self.settled[branch] = Some(block));
        let shape = match bracket {
            _ if parent.shape == Shape::Flat || is_empty => Shape::Flat,
            b'{' => block,
            _ if self.pieces[index + 1].was_broken() || has_comma && !fits => Shape::Expanded,
            _ => Shape::Loose,
        };
        let indent = match shape {
            Shape::Expanded if bracket == b'{' && parent.bracket == b'{' => parent.indent + INDENT,
            Shape::Expanded => self.line_indent + INDENT,
            _ => self.line_indent,
        };
        self.groups.push(Group { bracket, shape, indent, lead: "" });
    }

    fn new_line(&mut self, indent: usize, blank: bool) {
        if !self.text.is_empty() {
            self.text += if blank { "\n\n" } else { "\n" };
        }
        self.text.extend(std::iter::repeat_n(' ', indent));
        (self.column, self.line_indent) = (indent, indent);
    }

    fn push(&mut self, text: &str) {
        self.text += text;
        self.column += text.chars().count();
    }
}

/// Whether an author's line break between two pieces is kept.
fn may_break(previous: &Piece, piece: &Piece) -> bool {
    !matches!(piece.role, Role::Close(_) | Role::Separator | Role::CloseAngle)
        && (piece.role == Role::Infix
            || piece.text == "."
            || previous.role == Role::Infix
            || previous.text == ",")
}
