//! Reads text however an editor saved it.

use std::borrow::Cow;

/// Drops a byte-order mark and converts UTF-16 to UTF-8.
fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
    };
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => Cow::Borrowed(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => Cow::Borrowed(bytes),
    }
}

/// Reads UTF-8, or else Latin-1, in which old Windows editors save accents.
pub fn from_bytes(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned)
}

/// The text of a whole file, with a line feed for each line end. So a game is the same in any checkout.
pub fn decode(bytes: &[u8]) -> String {
    let text = from_bytes(&without_bom(bytes));
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Changed text as bytes with the line ends and the encoding of the file that it came from, as far as that can hold it.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let has_crlf = without_bom(original).split_inclusive(|byte| *byte == b'\n').take(1).any(|it| it.ends_with(b"\r\n"));
    let text = if has_crlf { &text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
    let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let latin = || text.chars().map(|letter| u8::try_from(letter).ok()).collect::<Option<Vec<u8>>>();
    match original {
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into_bytes(),
        [0xff, 0xfe, ..] => marked().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked().flat_map(u16::to_be_bytes).collect(),
        _ => str::from_utf8(original).err().and_then(|_| latin()).unwrap_or_else(|| text.into()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_common_encoding_reads_the_same() {
        let encodings: [&[u8]; 5] =
            [b"a\xc3\xa9", b"\xef\xbb\xbfa\xc3\xa9", b"\xff\xfea\0\xe9\0", b"\xfe\xff\0a\0\xe9", b"a\xe9"];
        for bytes in encodings {
            assert_eq!(super::decode(bytes), "aé");
            assert_eq!(super::encode_like(bytes, "aé"), bytes);
        }
    }

    #[test]
    fn line_ends_read_the_same_and_are_written_as_they_were() {
        assert_eq!(super::decode(b"a\r\nb\rc\n"), "a\nb\nc\n");
        assert_eq!(super::encode_like(b"a\r\n", "a\nb\r\n"), b"a\r\nb\r\n");
        assert_eq!(super::encode_like(b"a\n", "a\nb\n"), b"a\nb\n");
    }
}
