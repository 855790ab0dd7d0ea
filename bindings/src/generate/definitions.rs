//! Writes sections as definitions for lua-language-server.

use super::{Section, SectionKind, Signature, one_line};

const NOTICE: &str = "-- Written by `moonseed api` from the host's declarations.\n--# selene: allow(unused_variable)\n";

/// A file for each module, and one for all the other types.
pub(super) fn files(public: &[Section], internal: &[Section]) -> Vec<(String, String)> {
    let (modules, types): (Vec<_>, Vec<_>) =
        public.iter().chain(internal).partition(|it| it.kind == SectionKind::Module);
    let module_file = |section: &Section| {
        let (name, table) = (&section.name, table_name(section));
        (
            format!("definitions/{}.lua", name.replace('.', "/")),
            format!("---@meta {name}\n{NOTICE}{}\nreturn {table}\n", declare(section)),
        )
    };
    let types: String = types.into_iter().map(declare).collect();
    let types_file = ("definitions/types.lua".to_owned(), format!("---@meta _\n{NOTICE}{types}"));
    modules.into_iter().map(module_file).chain([types_file]).collect()
}

fn table_name(section: &Section) -> &str {
    section.name.rsplit('.').next().unwrap_or_default()
}

fn comment(doc: &str) -> String {
    doc.lines().map(|line| format!("---{line}\n")).collect()
}

fn declare(section: &Section) -> String {
    let mut text = format!("\n{}", comment(&section.doc));
    if section.kind == SectionKind::Choice {
        text += &format!("---@alias {}\n", section.name);
        return section
            .fields
            .iter()
            .fold(text, |text, it| text + &format!("---| {} # {}\n", it.name, one_line(&it.doc)));
    }
    text += &format!("---@class {}\n", section.name);
    for field in &section.fields {
        let (mark, ty) = field.ty.strip_suffix('?').map_or(("", field.ty.as_str()), |ty| ("?", ty));
        let default = if field.default.is_empty() { String::new() } else { format!(" Default: `{}`.", field.default) };
        text += &format!("---@field {}{mark} {ty} {}{default}\n", field.name, one_line(&field.doc));
    }
    // LuaLS takes equality for granted.
    for operator in section.operators.iter().filter(|operator| operator.name != "eq") {
        let operands: String = operator.parameters.iter().map(|parameter| parameter.ty.as_str()).collect();
        text += &format!("---@operator {}({operands}): {}\n", operator.name, operator.results.concat());
    }
    if !section.functions.is_empty() {
        text += &format!("local {} = {{}}\n", table_name(section));
    }
    section.functions.iter().fold(text, |text, function| text + &declare_function(function))
}

fn declare_function(function: &Signature) -> String {
    let mut text = format!("\n{}", comment(&function.doc));
    text.extend(function.parameters.iter().map(|it| format!("---@param {} {}\n", it.name, it.ty)));
    text.extend(function.results.iter().map(|ty| format!("---@return {ty}\n")));
    text.extend(function.overloads.iter().map(|ty| format!("---@overload {ty}\n")));
    let names: Vec<&str> = function.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    text + &format!("function {}({}) end\n", function.name, names.join(", "))
}
