//! The two macros that feed the schema. Both refuse anything that has no doc comment.

mod api;
mod docs;
mod reflect;

use proc_macro::TokenStream;

/// Describes a struct, or an enum of plain names, to the schema, and converts it to and from `Value`.
///
/// It also derives `Default`: an enum's is its first variant. A struct's fields take `#[field(...)]` with
/// `default = EXPR`, `min = N`, `max = N`, `above = N` (an exclusive minimum), `unit = "m"` and `read_only`.
#[proc_macro_derive(Reflect, attributes(field))]
pub fn derive_reflect(input: TokenStream) -> TokenStream {
    syn::parse(input).and_then(reflect::expand).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Binds the functions of an `impl` block to Lua, as `#[api(module = "engine.x")]` or `#[api(class = "X")]`.
///
/// It declares the type that the block names, with a constant `API`. A function's first parameter may be a reference
/// to a part of the host; the others, and the result, are `Reflect`. In a class, the first of those is the object.
/// Functions may be marked `#[get]`, `#[set]` (named `set_x`, and documented by its getter) or `#[operator(mul)]`.
#[proc_macro_attribute]
pub fn api(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let expand = || api::expand(syn::parse(arguments)?, syn::parse(input)?);
    expand().unwrap_or_else(syn::Error::into_compile_error).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reflect_error(source: &str) -> Option<String> {
        reflect::expand(syn::parse_str(source).unwrap()).err().map(|error| error.to_string())
    }

    fn api_error(source: &str) -> Option<String> {
        let arguments = syn::parse_str(r#"module = "engine.x""#).unwrap();
        api::expand(arguments, syn::parse_str(source).unwrap()).err().map(|error| error.to_string())
    }

    #[test]
    fn reflect_needs_every_doc_comment() {
        assert_eq!(reflect_error("/** A. */ struct A { /** B. */ b: f32 }"), None);
        assert!(reflect_error("struct A { /** B. */ b: f32 }").unwrap().contains("`A` needs a doc comment"));
        assert!(reflect_error("/** A. */ struct A { b: f32 }").unwrap().contains("`b` needs a doc comment"));
        assert!(reflect_error("/** A. */ enum A { B }").unwrap().contains("`B` needs a doc comment"));
    }

    #[test]
    fn api_needs_every_doc_comment() {
        assert_eq!(api_error("/** X. */ impl X { /** F. */ fn f() {} }"), None);
        assert!(api_error("impl X { /** F. */ fn f() {} }").unwrap().contains("`X` needs a doc comment"));
        assert!(api_error("/** X. */ impl X { fn f() {} }").unwrap().contains("`f` needs a doc comment"));
    }
}
