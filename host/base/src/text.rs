//! Reads text however an editor saved it.

use std::borrow::Cow;

/// Drops a byte-order mark and converts UTF-16 to UTF-8. Other bytes stay, since Lua strings may hold any.
pub fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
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

/// The text of a whole file.
pub fn decode(bytes: &[u8]) -> String {
    from_bytes(&without_bom(bytes))
}

/// Changed text as bytes in the encoding of the file that it came from, as far as that can hold it.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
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
}
