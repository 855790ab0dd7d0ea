//! Reads the nodes of a graph.

use super::{
    reader::{Reader, step_to},
    *,
};
use glam::Vec2;
use moonseed_base::{Error, Record, Table};

const MAX_NODES: usize = 256;
const MAX_POINTS: usize = 64;
const TYPES: [&str; 9] =
    ["clip", "slot", "blend_1d", "blend_2d", "additive", "look_at", "two_bone_ik", "foot_ik", "motion_warp"];

fn push(tree: &mut Tree, kind: &str, node: Node) -> Result<usize> {
    if tree.nodes.len() >= MAX_NODES {
        fail!("a state has at most {MAX_NODES} nodes");
    }
    let number = tree.keys.iter().filter(|key| key.starts_with(kind)).count() + 1;
    tree.keys.push(format!("{kind}_{number}"));
    tree.nodes.push(node);
    Ok(tree.nodes.len() - 1)
}

fn without(fields: &Table, keeps: impl Fn(&str) -> bool) -> Value {
    let mut rest = fields.clone();
    rest.retain(|name, _| keeps(name));
    Value::Table(rest)
}

/// A modifier's own fields. One that it lacks may be a slip for one that all modifiers have.
fn own_fields<T: Record>(fields: &Table) -> Result<T> {
    let known = || T::INFO.fields.iter().chain(AnimModifier::INFO.fields).map(|field| field.name);
    for name in fields.keys() {
        find_named("field", name, known()).map_err(|error| error.within(name))?;
    }
    T::from_table(&without(fields, |name| T::INFO.field_index(name).is_ok()))
}

impl Reader<'_> {
    /// A list of modifiers, each of which takes the one before as its input.
    pub fn finishing(&mut self, field: &str, list: &[Value]) -> Result<Tree> {
        let mut tree = Tree::default();
        let mut below = push(&mut tree, "below", Node::Below)?;
        self.each(field, list, |reader, value| {
            below = reader.node(&mut tree, value, Some(below))?;
            match &tree.nodes[below] {
                Node::Modifier { change: Change::Warp(_), .. } if field == "cosmetic" => {
                    fail!("a warp moves the character, so it cannot be cosmetic")
                }
                Node::Modifier { .. } => Ok(()),
                _ => fail!("a node here must change a pose; clips and blends belong in a layer"),
            }
        })?;
        Ok(tree)
    }

    pub fn node(&mut self, tree: &mut Tree, value: &Value, below: Option<usize>) -> Result<usize> {
        let mut fields = match value {
            Value::String(_) => Table::from([("clip".to_owned(), value.clone())]),
            other => other.as_table().cloned().ok_or_else(|| other.mismatch("a node, or the name of a clip"))?,
        };
        let implied = if fields.contains_key("slot") { "slot" } else { "clip" };
        let kind = fields.remove("type").map_or(Ok(implied), |kind| {
            find_named("type of node", &String::from_value(&kind)?, TYPES.into_iter()).map(|at| TYPES[at])
        });
        let kind = kind.map_err(|error| error.within("type"))?;
        let node = match kind {
            "clip" | "slot" => self.clip_node(kind, AnimClipNode::from_table(&Value::Table(fields))?)?,
            "blend_1d" | "blend_2d" => {
                self.blend(tree, kind == "blend_2d", AnimBlendNode::from_table(&Value::Table(fields))?)?
            }
            _ => self.modifier(tree, kind, &fields, below)?,
        };
        push(tree, kind, node)
    }

    fn timing(&self, speed: &Value, start: &Value, loops: bool, is_synced: bool) -> Result<Timing> {
        Ok(Timing { speed: self.operand("speed", speed)?, start: self.operand("start", start)?, loops, is_synced })
    }

    fn clip_node(&mut self, kind: &str, node: AnimClipNode) -> Result<Node> {
        let source = match (kind, self.clip("clip", &node.clip), node.slot) {
            ("clip", Some(clip), None) => ClipSource::Named(clip),
            ("slot", None, Some(slot)) => {
                let slots = &mut self.graph.slots;
                ClipSource::Slot(slots.iter().position(|other| *other == slot).unwrap_or_else(|| {
                    slots.push(slot);
                    slots.len() - 1
                }))
            }
            _ => fail!("a node needs a `clip`, a `slot`, or a `type` such as \"blend_1d\""),
        };
        Ok(Node::Clip(source, self.timing(&node.speed, &node.start, node.r#loop, node.synced)?))
    }

    fn blend(&mut self, tree: &mut Tree, is_plane: bool, node: AnimBlendNode) -> Result<Node> {
        let by = match node.by.as_list() {
            _ if !is_plane => [self.operand("by", &node.by)?, Operand::Number(0.0)],
            Some([x, y]) => [self.operand("by", x)?, self.operand("by", y)?],
            _ => return Err(Error::new("expected a list of two variables or numbers").within("by")),
        };
        if !(1..=MAX_POINTS).contains(&node.points.len()) {
            return Err(Error::new(format!("a blend has from 1 to {MAX_POINTS} points")).within("points"));
        }
        let mut places = Vec::new();
        let inputs = self.each("points", &node.points, |reader, point| {
            let fields = point.as_table().ok_or_else(|| point.mismatch("a node with the field `at`"))?;
            let at = point.get("at");
            let place = if is_plane { Vec2::from_value(at) } else { f32::from_value(at).map(|x| Vec2::X * x) };
            let place = place.map_err(|error| error.within("at"))?;
            if places.contains(&place) {
                return Err(Error::new(format!("another point is at {at} too")).within("at"));
            }
            let is_ignored =
                *point.get("start") != Value::Nil || node.r#loop && *point.get("loop") == Value::Bool(false);
            if is_ignored && *point.get("synced") != Value::Bool(false) {
                fail!("a point starts and loops with its blend; say so there, or give the point `synced = false`");
            }
            places.push(place);
            reader.node(tree, &without(fields, |name| name != "at"), None)
        })?;
        let blend = Blend { by, smoothing: node.smoothing, space: BlendSpace::new(places), inputs };
        Ok(Node::Blend(blend, self.timing(&node.speed, &node.start, node.r#loop, node.synced)?))
    }

    fn modifier(&mut self, tree: &mut Tree, kind: &str, fields: &Table, below: Option<usize>) -> Result<Node> {
        let common = AnimModifier::from_table(&without(fields, |name| AnimModifier::INFO.field_index(name).is_ok()))?;
        let input = self.inside(&["input"], |reader| match below {
            None => reader.node(tree, &common.input, None),
            Some(below) if common.input == Value::Nil => Ok(below),
            Some(_) => fail!("a node here has none: it works on what comes before it"),
        })?;
        let change = match kind {
            "additive" => self.additive(tree, own_fields(fields)?)?,
            "look_at" => self.look_at(own_fields(fields)?)?,
            "two_bone_ik" => self.two_bone(own_fields(fields)?)?,
            "foot_ik" => self.feet(own_fields(fields)?)?,
            _ if common.event.is_none() => fail!("a warp needs the `event` during which it works"),
            _ => self.warp(own_fields(fields)?)?,
        };
        let (weight, event) = (self.operand("weight", &common.weight)?, self.event("event", &common.event));
        Ok(Node::Modifier { input, gate: Gate { weight, event, fade: common.fade }, change })
    }

    fn additive(&mut self, tree: &mut Tree, node: AnimAdditiveNode) -> Result<Change> {
        let added = self.inside(&["add"], |reader| reader.node(tree, &node.add, None))?;
        Ok(Change::Add {
            node: added,
            reference: self.clip("reference", &node.reference),
            mask: self.mask(&node.mask)?,
        })
    }

    fn joint(&mut self, steps: &[&str], name: &str) -> usize {
        self.mention(|graph| &mut graph.joints, steps, name)
    }

    fn chain(&mut self, names: &[String]) -> Vec<usize> {
        let joints: Vec<_> =
            names.iter().enumerate().map(|(at, name)| self.joint(&["joints", &step_to(at)], name)).collect();
        self.graph.chains.push(joints.clone());
        joints
    }

    fn limb(&mut self, names: &[String]) -> Result<[usize; 3]> {
        let wrong = |_| Error::new(format!("a limb has three, and this has {}", names.len())).within("joints");
        self.chain(names).try_into().map_err(wrong)
    }

    fn optional_vector(&self, field: &str, name: &Option<String>) -> Result<Option<usize>> {
        name.as_ref().map(|name| self.vector(field, name)).transpose()
    }

    fn look_at(&mut self, node: AnimLookAtNode) -> Result<Change> {
        if node.joints.is_empty() {
            return Err(Error::new("it needs at least the one that looks").within("joints"));
        }
        let (joints, target) = (self.chain(&node.joints), self.vector("target", &node.target)?);
        Ok(Change::LookAt(Arc::new(LookAt { joints, target, max_angle: node.max_angle, smoothing: node.smoothing })))
    }

    fn two_bone(&mut self, node: AnimTwoBoneNode) -> Result<Change> {
        let (target, pole) = (self.vector("target", &node.target)?, self.optional_vector("pole", &node.pole)?);
        Ok(Change::TwoBone { joints: self.limb(&node.joints)?, target, pole })
    }

    fn feet(&mut self, node: AnimFootNode) -> Result<Change> {
        if !(1..=Feet::MAX).contains(&node.feet.len()) {
            return Err(Error::new(format!("there must be from 1 to {} feet", Feet::MAX)).within("feet"));
        }
        let hips = self.joint(&["hips"], &node.hips);
        let feet = self.each("feet", &node.feet, |reader, foot| {
            let (joints, toe) = (reader.limb(&foot.joints)?, foot.toe.as_ref().map(|toe| reader.joint(&["toe"], toe)));
            reader.graph.chains.push(vec![hips, joints[0]]);
            reader.graph.chains.extend(toe.map(|toe| vec![joints[2], toe]));
            Ok(Foot { joints, toe, event: reader.event("event", &foot.event) })
        })?;
        Ok(Change::Feet(Arc::new(Feet { hips, feet, reach: node.reach, smoothing: node.smoothing, hold: node.hold })))
    }

    fn warp(&mut self, node: AnimWarpNode) -> Result<Change> {
        match (&node.position, &node.direction, &node.towards) {
            (None, None, None) => fail!("a warp needs a `position`, a `direction` or `towards`"),
            (_, Some(_), Some(_)) => fail!("a warp has a `direction` or `towards`, not both"),
            _ => {}
        }
        Ok(Change::Warp(Warp {
            position: self.optional_vector("position", &node.position)?,
            direction: self.optional_vector("direction", &node.direction)?,
            towards: self.optional_vector("towards", &node.towards)?,
            locator: node.locator.inspect(|name| _ = self.mention(|graph| &mut graph.locators, &["locator"], name)),
            is_vertical: node.vertical,
            limit: node.limit,
        }))
    }
}
