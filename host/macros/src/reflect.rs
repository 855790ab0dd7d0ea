//! `#[derive(Reflect)]`.

use crate::docs;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Expr, Field, Fields, Ident, LitStr, Result, ext::IdentExt};

pub fn expand(input: DeriveInput) -> Result<TokenStream> {
    let doc = docs::required(&input.attrs, &input.ident)?;
    match &input.data {
        Data::Struct(data) if matches!(data.fields, Fields::Named(_)) => record(&input.ident, &doc, &data.fields),
        Data::Enum(data) if !data.variants.is_empty() => choice(&input.ident, &doc, data),
        _ => Err(Error::new(input.ident.span(), "Reflect takes a struct with named fields or an enum of plain names")),
    }
}

#[derive(Default)]
struct FieldOptions {
    default: Option<Expr>,
    min: Option<Expr>,
    max: Option<Expr>,
    above: Option<Expr>,
    unit: String,
    asset: String,
    read_only: bool,
}

fn field_options(field: &Field) -> Result<FieldOptions> {
    let mut options = FieldOptions::default();
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("field")) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "default" => options.default = Some(meta.value()?.parse()?),
                "min" => options.min = Some(meta.value()?.parse()?),
                "max" => options.max = Some(meta.value()?.parse()?),
                "above" => options.above = Some(meta.value()?.parse()?),
                "unit" => options.unit = meta.value()?.parse::<LitStr>()?.value(),
                "asset" => options.asset = meta.value()?.parse::<LitStr>()?.value(),
                "read_only" => options.read_only = true,
                _ => return Err(meta.error("expected default, min, max, above, unit, asset or read_only")),
            }
            Ok(())
        })?;
    }
    Ok(options)
}

fn record(name: &Ident, doc: &str, fields: &Fields) -> Result<TokenStream> {
    let (mut idents, mut infos, mut defaults) = (Vec::new(), Vec::new(), Vec::new());
    for field in fields {
        let ident = field.ident.as_ref().expect("the fields are named");
        let (field_name, field_doc, ty) = (ident.unraw().to_string(), docs::required(&field.attrs, ident)?, &field.ty);
        let FieldOptions { default, min, max, above, unit, asset, read_only } = field_options(field)?;
        let [min, max, above] = [min, max, above].map(|bound| bound.map_or(quote!(None), |bound| quote!(Some(#bound))));
        infos.push(quote! {
            base::FieldInfo {
                name: #field_name,
                doc: #field_doc,
                ty: <#ty as base::Reflect>::TYPE,
                range: base::Range { min: #min, max: #max, above: #above },
                unit: #unit,
                asset: #asset,
                read_only: #read_only,
            }
        });
        defaults.push(default.map_or(quote!(Default::default()), |value| quote!(#value)));
        idents.push(ident);
    }
    let indices: Vec<usize> = (0..idents.len()).collect();
    let type_name = name.to_string();
    Ok(quote! {
        const _: () = {
            use ::moonseed_base as base;

            impl Default for #name {
                fn default() -> Self {
                    Self { #(#idents: #defaults),* }
                }
            }

            impl base::Record for #name {
                const INFO: &'static base::RecordInfo = &base::RecordInfo {
                    name: #type_name,
                    doc: #doc,
                    fields: &[#(#infos),*],
                    default: |index| base::Record::field(&Self::default(), index),
                };

                fn field(&self, index: usize) -> base::Value {
                    match index {
                        #(#indices => base::Reflect::to_value(&self.#idents),)*
                        _ => base::Value::Nil,
                    }
                }

                fn write_field(&mut self, index: usize, value: &base::Value) -> base::Result<()> {
                    match index {
                        #(#indices => self.#idents = base::Reflect::from_value(value)?,)*
                        _ => {}
                    }
                    Ok(())
                }
            }

            impl base::Reflect for #name {
                const TYPE: base::Type = base::Type::Record(<Self as base::Record>::INFO);

                fn to_value(&self) -> base::Value {
                    base::Record::to_table(self)
                }

                fn from_value(value: &base::Value) -> base::Result<Self> {
                    base::Record::from_table(value)
                }
            }
        };
    })
}

fn choice(name: &Ident, doc: &str, data: &DataEnum) -> Result<TokenStream> {
    let idents: Vec<&Ident> = data.variants.iter().map(|variant| &variant.ident).collect();
    let names: Vec<String> = idents.iter().map(|ident| snake_case(&ident.to_string())).collect();
    let variant_docs = data.variants.iter().map(|variant| docs::required(&variant.attrs, &variant.ident));
    let variant_docs = variant_docs.collect::<Result<Vec<_>>>()?;
    let (first, type_name) = (idents[0], name.to_string());
    Ok(quote! {
        const _: () = {
            use ::moonseed_base as base;

            const INFO: &base::ChoiceInfo =
                &base::ChoiceInfo { name: #type_name, doc: #doc, variants: &[#((#names, #variant_docs)),*] };

            impl Default for #name {
                fn default() -> Self {
                    Self::#first
                }
            }

            impl base::Reflect for #name {
                const TYPE: base::Type = base::Type::Choice(INFO);

                fn to_value(&self) -> base::Value {
                    base::Value::String(match self { #(Self::#idents => #names),* }.to_owned())
                }

                fn from_value(value: &base::Value) -> base::Result<Self> {
                    INFO.position(value).map(|index| [#(Self::#idents),*][index])
                }
            }
        };
    })
}

fn snake_case(pascal_case: &str) -> String {
    let mut name = String::new();
    for letter in pascal_case.chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
