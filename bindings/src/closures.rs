//! Finds the new version of a nested function in an edited file, so that a task written inline can restart in it.
//!
//! Such a function exists only once the code round it has run, and Luau has no call that reaches it otherwise. So this
//! reads the compiler's output, and gives it a new main function that just returns the one we want.

/// The version of Luau's bytecode that is understood here. With any other, nothing is found.
const VERSION: [u8; 2] = [11, 3];
const LOAD_NIL: u8 = 2;
const CLOSE_UPVALUES: u8 = 11;
const NEW_CLOSURE: u8 = 19;
const RETURN: u8 = 22;
const CAPTURE: u8 = 70;
const BY_REFERENCE: u8 = 1;

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.at += count;
        self.bytes.get(self.at - count..self.at)
    }

    fn byte(&mut self) -> Option<u8> {
        self.take(1).map(|bytes| bytes[0])
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= usize::from(byte & 127) << shift;
            if byte < 128 {
                break;
            }
        }
        Some(number)
    }

    /// A count, and that many items.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn skip_constant(&mut self) -> Option<()> {
        match self.byte()? {
            0 => Some(()),
            1 => self.take(1).map(drop),
            2 => self.take(8).map(drop),
            3 | 6 => self.number().map(drop),
            4 => self.take(4).map(drop),
            5 => self.list(Self::number).map(drop),
            7 => self.take(16).map(drop),
            8 => self.list(|entry| entry.number().and_then(|_| entry.take(4))).map(drop),
            9 => self.byte().and_then(|_| self.number()).map(drop),
            _ => None,
        }
    }

    fn function(&mut self, strings: &[&'a [u8]]) -> Option<Prototype<'a>> {
        let upvalues = self.take(5)?[2];
        self.list(Self::byte)?;
        let instructions = self.list(|code| code.take(4))?.len();
        self.list(Self::skip_constant)?;
        let (children, line) = (self.list(Self::number)?, self.number()?);
        let name = self.number()?.checked_sub(1).and_then(|index| strings.get(index).copied());
        if self.byte()? != 0 {
            let spans = (instructions.checked_sub(1)? >> self.byte()?) + 1;
            self.take(instructions + spans * 4)?;
        }
        if self.byte()? != 0 {
            self.list(|local| (0..3).try_for_each(|_| local.number().map(drop)).and_then(|()| local.byte()))?;
            self.list(Self::number)?;
        }
        self.list(|call_site| call_site.byte().and_then(|_| call_site.number()))?;
        Some(Prototype { name, line, upvalues, children })
    }
}

struct Prototype<'a> {
    name: Option<&'a [u8]>,
    line: usize,
    upvalues: u8,
    children: Vec<usize>,
}

struct Chunk<'a> {
    /// All that comes before the count of functions.
    head: &'a [u8],
    body: &'a [u8],
    functions: Vec<Prototype<'a>>,
    main: usize,
}

impl<'a> Chunk<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = Reader { bytes, at: 0 };
        reader.take(2).filter(|version| *version == VERSION)?;
        let strings = reader.list(|text| text.number().and_then(|length| text.take(length)))?;
        while reader.byte()? != 0 {
            reader.number()?;
        }
        let head = &bytes[..reader.at];
        let (count, start) = (reader.number()?, reader.at);
        let functions = (0..count).map(|_| reader.function(&strings)).collect::<Option<_>>()?;
        Some(Self { head, body: &bytes[start..reader.at], functions, main: reader.number()? })
    }

    /// The functions that are directly inside `parent` and have this name, or none.
    fn namesakes(&self, parent: usize, name: Option<&[u8]>) -> Vec<usize> {
        self.functions[parent].children.iter().copied().filter(|&child| self.functions[child].name == name).collect()
    }

    /// The function in `new` that stands where `function` does in this chunk, unless an edit has left that in doubt.
    fn counterpart(&self, function: usize, new: &Chunk) -> Option<usize> {
        let Some(parent) = self.functions.iter().position(|it| it.children.contains(&function)) else {
            return Some(new.main);
        };
        let name = self.functions[function].name;
        let (before, after) = (self.namesakes(parent, name), new.namesakes(self.counterpart(parent, new)?, name));
        (before.len() == after.len()).then(|| before.iter().position(|&it| it == function).map(|at| after[at]))?
    }
}

fn write_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        out.push(number as u8 | 128);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Bytecode that returns the new version of the function that starts on `line` of the old, with nil in its upvalues.
pub(crate) fn extract(old: &[u8], line: usize, new: &[u8]) -> Option<Vec<u8>> {
    let (old, new) = (Chunk::parse(old)?, Chunk::parse(new)?);
    let on_line = (0..old.functions.len()).filter(|&it| it != old.main && old.functions[it].line == line);
    let [function] = on_line.collect::<Vec<_>>()[..] else { return None };
    let wanted = old.counterpart(function, &new)?;
    let upvalues = new.functions[wanted].upvalues;

    let mut code: Vec<[u8; 4]> = (0..=upvalues).map(|register| [LOAD_NIL, register, 0, 0]).collect();
    code.push([NEW_CLOSURE, 0, 0, 0]);
    code.extend((1..=upvalues).map(|register| [CAPTURE, BY_REFERENCE, register, 0]));
    code.extend([[CLOSE_UPVALUES, 1, 0, 0], [RETURN, 0, 2, 0]]);

    let mut out = new.head.to_vec();
    write_number(&mut out, new.functions.len() + 1);
    out.extend(new.body);
    // Its registers; then no parameters, upvalues, varargs, flags or types.
    out.extend([upvalues.checked_add(2)?, 0, 0, 0, 0, 0]);
    write_number(&mut out, code.len());
    out.extend(code.as_flattened());
    // No constants, and one child.
    out.extend([0, 1]);
    write_number(&mut out, wanted);
    // It starts on line 1, and has no name, lines, locals or call sites.
    out.extend([1, 0, 0, 0, 0]);
    write_number(&mut out, new.functions.len());
    Some(out)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compiler::to_bytecode;

    /// Fails when a new Luau has changed its bytecode.
    #[test]
    fn a_nested_function_is_found_in_an_edited_file() {
        let lua = mlua::Lua::new();
        let compile = |source: &str| to_bytecode("a.lua", source.as_bytes(), Default::default()).unwrap();
        let old = compile("return function(kept)\nreturn function() return 1, kept end\nend");
        let new = compile("\n\nreturn function(kept)\nreturn function() return ({ n = 2.5 }).n, kept end\nend");
        assert_eq!(old[..2], VERSION);
        let maker = lua.load(extract(&old, 2, &new).unwrap()).set_mode(mlua::chunk::ChunkMode::Binary);
        assert_eq!(maker.call::<mlua::Function>(()).unwrap().call::<f64>(()).unwrap(), 2.5);
        assert_eq!(extract(&old, 2, &compile("return function() end")), None);
    }
}
