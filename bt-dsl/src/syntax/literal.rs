//! The values of number and string tokens.

use super::ast::Number;

/// A number's value and suffix, or what is wrong with it.
pub fn number(text: &str) -> Result<(Number, Option<String>), &'static str> {
    let (radix, body) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let digits_end = |from: usize| {
        let is_digit = |c: char| c.is_digit(radix.max(10)) || c == '_' || c == '.';
        body[from..].find(|c| !is_digit(c)).map_or(body.len(), |length| from + length)
    };
    let mut end = digits_end(0);
    if radix == 10 && body[end..].starts_with(['e', 'E']) {
        let sign = usize::from(body[end + 1..].starts_with(['+', '-']));
        end = digits_end(end + 1 + sign);
    }
    let digits = body[..end].replace('_', "");
    let suffix = (end < body.len()).then(|| body[end..].to_owned());
    let value = match u128::from_str_radix(&digits, radix) {
        Ok(integer) => Number::Integer(integer),
        Err(_) if radix != 10 => return Err("its digits do not make a number in that base"),
        Err(_) if digits.parse::<f64>().is_err() => return Err("its exponent has no digits"),
        Err(_) => Number::Decimal(digits),
    };
    Ok((value, suffix))
}

/// The contents of a string or a raw string, or the first escape in it that Rust does not have.
pub fn string(text: &str) -> Result<String, String> {
    if let Some(raw) = text.strip_prefix('r') {
        let quoted = raw.trim_matches('#');
        return Ok(quoted[1..quoted.len() - 1].to_owned());
    }
    let mut rest = &text[1..text.len() - 1];
    let mut value = String::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.push_str(plain);
        if escaped.starts_with('\n') {
            rest = escaped.trim_start_matches([' ', '\t', '\n', '\r']);
            continue;
        }
        let unknown = || std::iter::once('\\').chain(escaped.chars().next()).collect::<String>();
        let (character, length) = escape(escaped).ok_or_else(unknown)?;
        value.push(character);
        rest = &escaped[length..];
    }
    Ok(value + rest)
}

/// The character that `text` starts with, after a backslash, and how many bytes spell it.
fn escape(text: &str) -> Option<(char, usize)> {
    let hexadecimal = |digits: &str| {
        let code = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        char::from_u32(code)
    };
    Some(match text.chars().next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        '0' => ('\0', 1),
        plain @ ('\\' | '\'' | '"') => (plain, 1),
        'x' => (hexadecimal(text.get(1..3)?).filter(char::is_ascii)?, 3),
        'u' => {
            let (digits, _) = text.strip_prefix("u{")?.split_once('}')?;
            (hexadecimal(&digits.replace('_', ""))?, digits.len() + 3)
        }
        _ => return None,
    })
}
