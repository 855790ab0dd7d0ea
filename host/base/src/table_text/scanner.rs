//! Reads the smallest pieces of table text: blanks, comments, names and numbers.

/// The byte at which the text goes wrong, and how.
pub(super) type Problem = (usize, String);
pub(super) type Scanned<T> = Result<T, Problem>;

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    /// The comments that have been passed and not yet claimed, and whether each follows other text on its line.
    pub comments: Vec<(&'a str, bool)>,
}

/// Letters with accents count, as people type them in keys.
pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// An error that says what was expected here, and what stands here instead.
    pub fn unexpected<T>(&self, expected: &str) -> Scanned<T> {
        let rest = self.rest();
        let message = match rest.chars().next() {
            _ if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) => {
                "a merge has left a conflict here; keep one side and delete the markers".into()
            }
            None => format!("expected {expected}, but the file ends"),
            Some('+' | '-' | '*' | '/' | '^' | '%' | '.') => "this file is data, and holds no arithmetic".into(),
            Some(letter) => format!("expected {expected}, got {letter:?}"),
        };
        Err((self.at, message))
    }

    /// Passes blanks and comments.
    pub fn skip(&mut self) -> Scanned<()> {
        let mut is_same_line = self.at > 0;
        loop {
            match self.peek() {
                Some(b' ' | b'\t' | 0x0b | 0x0c) => self.at += 1,
                Some(b'\n') => (self.at, is_same_line) = (self.at + 1, false),
                // Text that was pasted from a web page.
                Some(0xc2) if self.rest().starts_with('\u{a0}') => self.at += 2,
                Some(b'-') if self.rest().starts_with("--") => {
                    let start = self.at;
                    self.at += 2;
                    if self.long_bracket()?.is_none() {
                        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
                    }
                    self.comments.push((self.text[start..self.at].trim_end(), is_same_line));
                }
                _ => return Ok(()),
            }
        }
    }

    /// Reads `[[...]]` or `[=[...]=]`, if one starts here.
    pub fn long_bracket(&mut self) -> Scanned<Option<&'a str>> {
        let Some(after) = self.rest().strip_prefix('[') else { return Ok(None) };
        let level = after.bytes().take_while(|byte| *byte == b'=').count();
        let Some(body) = after[level..].strip_prefix('[') else { return Ok(None) };
        let closer = format!("]{}]", &after[..level]);
        let length = body.find(&closer).ok_or((self.at, "this long bracket is never closed".to_owned()))?;
        self.at += length + 2 * closer.len();
        Ok(Some(body[..length].strip_prefix('\n').unwrap_or(&body[..length])))
    }

    /// Empty if no name starts here.
    pub fn name(&mut self) -> &'a str {
        let rest = self.rest();
        let mut name = &rest[..rest.bytes().take_while(|byte| is_name_byte(*byte)).count()];
        if !name.is_ascii() {
            name = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
        }
        self.at += name.len();
        name
    }

    pub fn number(&mut self) -> Scanned<f64> {
        let start = self.at;
        let sign = if self.take(b'-') { -1.0 } else { 1.0 };
        if self.peek() == Some(b'+') && sign > 0.0 {
            self.at += 1;
        }
        self.at += self.rest().bytes().take_while(|byte| *byte == b' ').count();
        let rest = self.rest();
        if let Some((word, number)) =
            [("math.huge", f64::INFINITY), ("0/0", f64::NAN)].into_iter().find(|(word, _)| rest.starts_with(word))
        {
            self.at += word.len();
            return Ok(if number.is_nan() { number } else { sign * number });
        }
        let mut previous = 0;
        let is_part = |&byte: &u8| {
            let follows_exponent = matches!(std::mem::replace(&mut previous, byte), b'e' | b'E');
            byte.is_ascii_alphanumeric() || byte == b'.' || follows_exponent && matches!(byte, b'-' | b'+')
        };
        let digits = &rest[..rest.bytes().take_while(is_part).count()];
        self.at += digits.len();
        let number = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
            Some(hex) => u64::from_str_radix(hex, 16).ok().map(|number| number as f64),
            None => digits.parse().ok().filter(|_| !digits.starts_with(char::is_alphabetic)),
        };
        let shown = || self.text[start..self.at].chars().take(40).collect::<String>();
        number.map(|number| sign * number).ok_or_else(|| (start, format!("'{}' is no number", shown())))
    }
}
