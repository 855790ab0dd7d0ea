//! `#[api]`. What it writes names `crate::binding`, so it serves the bindings crate alone.

use crate::docs;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Error, FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, MetaNameValue, Pat, Result, ReturnType, Type, ext::IdentExt,
    parse_quote,
};

pub fn expand(arguments: MetaNameValue, mut block: ItemImpl) -> Result<TokenStream> {
    let is_class = match arguments.path.require_ident()?.to_string().as_str() {
        "module" => false,
        "class" => true,
        _ => return Err(Error::new_spanned(arguments, "expected `module = \"...\"` or `class = \"...\"`")),
    };
    let holder = &block.self_ty;
    let holder: Ident = syn::parse2(quote!(#holder))?;
    let (name, doc) = (&arguments.value, docs::required(&block.attrs, &holder)?);
    let mut functions = Vec::new();
    for item in &mut block.items {
        match item {
            ImplItem::Fn(function) => functions.push(describe(&holder, function, is_class)?),
            other => return Err(Error::new_spanned(other, "#[api] binds functions only")),
        }
    }
    Ok(quote! {
        pub(crate) struct #holder;

        #block

        impl #holder {
            pub(crate) const API: crate::binding::Api =
                crate::binding::Api { name: #name, doc: #doc, is_class: #is_class, functions: &[#(#functions),*] };
        }
    })
}

/// Removes the function's marker and returns its role, its Lua name and its doc.
fn take_role(function: &mut ImplItemFn, is_class: bool) -> Result<(TokenStream, String, String)> {
    let ident = &function.sig.ident;
    let name = ident.unraw().to_string();
    let is_marker = |path: &syn::Path| ["get", "set", "operator"].iter().any(|marker| path.is_ident(marker));
    let marker = function.attrs.iter().position(|attribute| is_marker(attribute.path()));
    let marker = marker.map(|index| function.attrs.remove(index));
    let doc = docs::required(&function.attrs, ident);
    Ok(match marker {
        None if is_class => (quote!(Method), name, doc?),
        None => (quote!(Function), name, doc?),
        Some(marker) if marker.path().is_ident("get") => (quote!(Getter), name, doc?),
        Some(marker) if marker.path().is_ident("set") => {
            let property = name.strip_prefix("set_").ok_or(Error::new(ident.span(), "a setter is named `set_x`"))?;
            (quote!(Setter), property.to_owned(), String::new())
        }
        Some(marker) => (quote!(Operator), marker.parse_args::<Ident>()?.to_string(), doc?),
    })
}

fn is_named(ty: &Type, name: &str) -> bool {
    matches!(ty, Type::Path(path) if path.path.segments.last().is_some_and(|last| last.ident == name))
}

fn describe(holder: &Ident, function: &mut ImplItemFn, is_class: bool) -> Result<TokenStream> {
    let (role, name, doc) = take_role(function, is_class)?;
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    // Lua may run inside one that draws or calls back, so such a function cannot have the host.
    let (mut draws, mut calls_back) = (false, false);
    for input in &function.sig.inputs {
        let FnArg::Typed(input) = input else { return Err(Error::new_spanned(input, "a binding takes no `self`")) };
        match (&*input.ty, &*input.pat) {
            (Type::Reference(reference), _) if is_named(&reference.elem, "Ui") => {
                draws = true;
                parameters.push(quote!(("ui", ::moonseed_base::Type::Component("Ui"))));
                arguments.push(quote!(ui));
            }
            (Type::Reference(reference), Pat::Ident(pattern)) if is_named(&reference.elem, "Callback") => {
                let (ty, parameter) = (&reference.elem, pattern.ident.to_string());
                calls_back = true;
                parameters.push(quote!((#parameter, <#ty>::TYPE)));
                arguments.push(quote!(&<#ty>::new(arguments)?));
            }
            // Borrowed from Lua, for calls that are made by the thousand.
            (Type::Reference(reference), Pat::Ident(pattern)) if is_named(&reference.elem, "str") => {
                let (index, parameter) = (parameters.len(), pattern.ident.unraw().to_string());
                parameters.push(quote!((#parameter, ::moonseed_base::Type::String)));
                arguments.push(quote!(&arguments.text(#index)?));
            }
            (Type::Reference(reference), _) => {
                let part = &reference.elem;
                arguments.push(match reference.mutability {
                    Some(_) => quote!(<#part as crate::binding::HostPart>::write(host)?),
                    None => quote!(<#part as crate::binding::HostPart>::read(host)),
                });
            }
            (ty, Pat::Ident(pattern)) => {
                let (index, parameter) = (parameters.len(), pattern.ident.unraw().to_string());
                parameters.push(quote!((#parameter, <#ty as ::moonseed_base::Reflect>::TYPE)));
                arguments.push(quote!(arguments.get::<#ty>(#index)?));
            }
            _ => return Err(Error::new_spanned(input, "a parameter needs a plain name")),
        }
    }
    let result: Type = match &function.sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, ty) => (**ty).clone(),
    };
    let ident = &function.sig.ident;
    // Each function has one caller, its adapter. Inlined there, the arguments never become general values.
    function.attrs.push(parse_quote!(#[inline]));
    let call = quote! {{
        arguments.give(crate::binding::Results::into_value(#holder::#ident(#(#arguments),*))?);
        Ok(())
    }};
    let adapter = match (draws, calls_back) {
        (true, _) => quote!(Free(|arguments| crate::ui::with_current(|ui| #call))),
        (false, true) => quote!(Free(|arguments| #call)),
        (false, false) => quote!(OfHost(|host, arguments| {
            let _ = &host;
            #call
        })),
    };
    Ok(quote! {
        crate::binding::Function {
            name: #name,
            doc: #doc,
            role: crate::binding::Role::#role,
            parameters: &[#(#parameters),*],
            results: <#result as crate::binding::Results>::TYPES,
            adapter: crate::binding::Adapter::#adapter,
        }
    })
}
