//! Reads doc comments.

use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, Meta, Result};

/// The doc comment of the item called `name`, or the compile error that asks for one.
pub fn required(attributes: &[Attribute], name: &Ident) -> Result<String> {
    let lines: Vec<String> = attributes.iter().filter_map(doc_line).collect();
    let text = lines.join("\n").trim().to_owned();
    if text.is_empty() {
        let message = format!("`{name}` needs a doc comment: it becomes the Lua reference and the editor's tooltip");
        return Err(Error::new(name.span(), message));
    }
    Ok(text)
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attribute.meta else { return None };
    let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
    pair.path.is_ident("doc").then(|| text.value().trim().to_owned())
}
