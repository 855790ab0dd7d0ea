//! Quoted strings, both ways.

use super::scanner::{Scanned, Scanner};
use crate::text;
use std::fmt::Write;

const PROJECT_FOLDERS: [&str; 8] = ["assets", "data", "mods", "prefabs", "scripts", "shaders", "tests", "."];

fn ends_like_a_file(typed: &str) -> bool {
    let is_extension = |it: &str| (2..=8).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphanumeric());
    typed.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension))
}

/// In `assets\new\tree.glb`, nobody means a line feed and a tab.
fn is_project_path(typed: &str) -> bool {
    ends_like_a_file(typed) && PROJECT_FOLDERS.contains(&typed.split(['/', '\\']).next().unwrap_or_default())
}

pub(super) fn read(scanner: &mut Scanner) -> Scanned<String> {
    let (start, bytes) = (scanner.at, scanner.rest().as_bytes());
    let (mut end, mut has_escapes) = (1, false);
    loop {
        match bytes.get(end) {
            Some(b'\\') => (end, has_escapes) = (end + 2, true),
            Some(&byte) if byte == bytes[0] => break,
            None | Some(b'\n') => return Err((start, "this string is not closed on its line".into())),
            Some(_) => end += 1,
        }
    }
    let typed = &scanner.rest()[1..end];
    scanner.at += end + 1;
    if !has_escapes {
        return Ok(typed.to_owned());
    }
    match unescape(typed) {
        Ok(text) if !is_project_path(typed) => Ok(text),
        Err(at) if !ends_like_a_file(typed) => {
            Err((start + 1 + at, "this is no escape; write a backslash as \\\\".into()))
        }
        _ => Ok(typed.replace("\\\\", "\\")),
    }
}

/// Fails with the position of a wrong escape.
fn unescape(typed: &str) -> Result<String, usize> {
    let (mut bytes, mut rest) = (Vec::new(), typed);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let length = read_escape(escaped, &mut bytes).ok_or(typed.len() - escaped.len() - 1)?;
        rest = &escaped[length..];
    }
    bytes.extend(rest.bytes());
    Ok(text::from_bytes(&bytes))
}

/// Returns how much of the text after the backslash it has used.
fn read_escape(escaped: &str, bytes: &mut Vec<u8>) -> Option<usize> {
    const LETTERS: &[u8] = b"abfnrtv\\\"'\n";
    const MEANINGS: &[u8] = b"\x07\x08\x0c\n\r\t\x0b\\\"'\n";
    let (byte, length) = match escaped.bytes().next()? {
        b'x' => (u8::from_str_radix(escaped.get(1..3)?, 16).ok()?, 3),
        b'0'..=b'9' => {
            let digits = escaped.bytes().take(3).take_while(u8::is_ascii_digit).count();
            (escaped[..digits].parse().ok()?, digits)
        }
        b'u' => {
            let (digits, _) = escaped.strip_prefix("u{")?.split_once('}')?;
            bytes.extend(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?.to_string().bytes());
            return Some(digits.len() + 3);
        }
        letter => (MEANINGS[LETTERS.iter().position(|known| *known == letter)?], 1),
    };
    bytes.push(byte);
    Some(length)
}

pub(super) fn write(out: &mut String, text: &str) {
    out.push('"');
    let (start, mut has_other_escapes) = (out.len(), false);
    for letter in text.chars() {
        match letter {
            '\\' => out.push_str("\\\\"),
            '"' => out.push_str("\\\""),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if letter.is_ascii_control() => drop(write!(out, "\\{:03}", letter as u8)),
            _ => out.push(letter),
        }
        has_other_escapes |= letter == '"' || letter.is_ascii_control();
    }
    // With its last letter as a number it no longer looks like a path, whose escapes would be read as backslashes.
    if has_other_escapes && is_project_path(&out[start..]) {
        let last = out.pop().unwrap_or_default();
        let _ = write!(out, "\\{:03}", last as u8);
    }
    out.push('"');
}
