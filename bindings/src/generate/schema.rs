//! Sections from what `#[api]` and `derive(Reflect)` declare.

use super::{Field, Section, SectionKind, Signature};
use crate::{
    Config, api,
    binding::{Api, Function, Role},
    ui::driver::Widget,
};
use moonseed_assets::{AssetFacts, ParticlesDescription, RagdollDescription, graph, voxels::PaletteEntry};
use moonseed_base::{FieldInfo, RecordInfo, Reflect, Type, Value};
use moonseed_world::{
    Contact, EntityDescription,
    components::{Kind, ModelPart, TerrainLayer},
};

/// Scripts write a record's fields in a table, where each may be left out, or read them, where none is.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Written,
    Read,
}

#[derive(Default)]
struct Collector {
    sections: Vec<Section>,
}

pub(super) fn public_sections() -> Vec<Section> {
    let mut collector = Collector::default();
    // Scripts give a few of their fields far more often than they read them.
    for given_in_part in
        [ModelPart::TYPE, TerrainLayer::TYPE, PaletteEntry::TYPE, moonseed_physics::ClothCollider::TYPE]
    {
        collector.spell(given_in_part, Direction::Written);
    }
    for kind in Kind::all() {
        let mut section = collector.record(kind.info(), Direction::Read);
        let (name, ty, doc) = ("entity".into(), "Entity".into(), "The entity that it is on. Read-only.".into());
        section.fields.push(Field { name, ty, doc, default: String::new() });
        collector.sections.push(Section { kind: SectionKind::Component, ..section });
    }
    collector.spell(EntityDescription::TYPE, Direction::Written);
    collector.spell(Config::TYPE, Direction::Written);
    for of_a_file in [ParticlesDescription::TYPE, RagdollDescription::TYPE].into_iter().chain(graph::DESCRIPTIONS) {
        collector.spell(of_a_file, Direction::Written);
    }
    for returned_by_lua in [Widget::TYPE, Contact::TYPE, AssetFacts::TYPE, api::LoadedAsset::TYPE] {
        collector.spell(returned_by_lua, Direction::Read);
    }
    api::PUBLIC.iter().for_each(|api| collector.add_api(api));
    collector.sections
}

pub(super) fn internal_sections() -> Vec<Section> {
    let mut collector = Collector { sections: public_sections() };
    let public = collector.sections.len();
    api::INTERNAL.iter().for_each(|api| collector.add_api(api));
    collector.sections.split_off(public)
}

impl Collector {
    fn add_api(&mut self, api: &'static Api) {
        let kind = if api.is_class { SectionKind::Class } else { SectionKind::Module };
        let mut section = match self.sections.iter().position(|section| section.name == api.name) {
            Some(component) => self.sections.remove(component),
            None => Section { kind, name: api.name.into(), doc: api.doc.into(), ..Section::default() },
        };
        for function in api.functions {
            let signature = self.signature(api, function);
            match function.role {
                Role::Function | Role::Method => section.functions.push(signature),
                Role::Operator => section.operators.push(Signature { name: function.name.into(), ..signature }),
                Role::Getter => {
                    let can_set = api.functions.iter().any(|it| it.role == Role::Setter && it.name == function.name);
                    let doc = format!("{}{}", function.doc, if can_set { "" } else { " Read-only." });
                    section.fields.push(Field {
                        name: function.name.into(),
                        ty: signature.results.concat(),
                        doc,
                        ..Field::default()
                    });
                }
                Role::Setter => {}
            }
        }
        self.sections.push(section);
    }

    fn signature(&mut self, api: &Api, function: &Function) -> Signature {
        let parameters = function.parameters.iter().skip(api.is_class.into());
        let mut signature = Signature {
            name: api.spell(function),
            doc: function.doc.into(),
            parameters: parameters
                .map(|&(name, ty)| Field {
                    name: name.into(),
                    ty: self.spell(ty, Direction::Written),
                    ..Field::default()
                })
                .collect(),
            results: function.results.iter().map(|&ty| self.spell(ty, Direction::Read)).collect(),
            overloads: Vec::new(),
        };
        if let [.., (options, Type::Optional(_)), (_, Type::Function(_))] = function.parameters {
            let kept = signature.parameters.iter().filter(|it| it.name != *options);
            let kept: String = kept.map(|it| format!(", {}: {}", it.name, it.ty)).collect();
            let results = if signature.results.is_empty() { "" } else { ": " };
            signature.overloads.push(format!("fun(self: {}{kept}){results}{}", api.name, signature.results.join(", ")));
        }
        signature
    }

    fn record(&mut self, info: &'static RecordInfo, direction: Direction) -> Section {
        let mut field = |(index, field): (usize, &FieldInfo)| {
            let mut ty = self.spell(field.ty, direction);
            if direction == Direction::Written {
                let as_list = if matches!(field.ty, Type::Vector | Type::Pair | Type::Colour | Type::Quat) {
                    "|number[]"
                } else {
                    ""
                };
                ty = format!("{}{as_list}?", ty.trim_end_matches('?'));
            }
            let default = match (info.default)(index) {
                _ if field.read_only || matches!(field.ty, Type::Record(_)) => String::new(),
                Value::Nil | Value::Entity(_) => String::new(),
                Value::Number(number) => (number as f32).to_string(),
                default => default.to_string(),
            };
            Field { name: field.name.into(), ty, doc: field_doc(field), default }
        };
        let fields = info.fields.iter().enumerate().map(&mut field).collect();
        Section {
            kind: SectionKind::Record,
            name: info.name.into(),
            doc: info.doc.into(),
            fields,
            ..Section::default()
        }
    }

    /// A type's name in LuaLS. A record or a choice gets its section when it is first named.
    fn spell(&mut self, ty: Type, direction: Direction) -> String {
        let is_new = |name: &str| self.sections.iter().all(|section| section.name != name);
        match ty {
            Type::Any => "any".into(),
            Type::Bool => "boolean".into(),
            Type::Number => "number".into(),
            Type::Integer => "integer".into(),
            Type::String => "string".into(),
            Type::Vector | Type::Pair | Type::Colour => "vector".into(),
            Type::Quat => "Quat".into(),
            Type::Entity => "Entity".into(),
            Type::Component(name) | Type::Function(name) => name.into(),
            Type::Optional(inner) => self.spell(*inner, direction) + "?",
            Type::List(inner) => self.spell(*inner, direction) + "[]",
            Type::Map(inner) => format!("table<string, {}>", self.spell(*inner, direction)),
            Type::Record(info) => {
                if is_new(info.name) {
                    let mut section = self.record(info, direction);
                    if direction == Direction::Read {
                        section.fields.iter_mut().for_each(|field| field.default.clear());
                    }
                    self.sections.push(section);
                }
                info.name.into()
            }
            Type::Choice(info) => {
                if is_new(info.name) {
                    let variant = |&(name, doc): &(&str, &str)| Field {
                        name: format!("{name:?}"),
                        doc: doc.into(),
                        ..Field::default()
                    };
                    let (name, doc, fields) =
                        (info.name.into(), info.doc.into(), info.variants.iter().map(variant).collect());
                    self.sections.push(Section { kind: SectionKind::Choice, name, doc, fields, ..Section::default() });
                }
                info.name.into()
            }
        }
    }
}

fn field_doc(field: &FieldInfo) -> String {
    let unit = (!field.unit.is_empty()).then(|| format!("in {}", field.unit));
    let colour = matches!(field.ty, Type::Colour).then(|| "sRGB, from 0 to 1".to_owned());
    let range = Some(field.range.describe()).filter(|range| !range.is_empty());
    let notes: Vec<String> = [unit, colour, range].into_iter().flatten().collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
    format!("{}{notes}{}", field.doc, if field.read_only { " Read-only." } else { "" })
}
