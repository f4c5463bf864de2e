//! All that a file could show, wherever it does.

use agendum_expr::Text;
use agendum_model::picture::{Figure, Line, LineKind, Symbol};
use foldhash::HashMap;

use super::symbols::symbol;
use crate::bpmn::outline::Outline;
use crate::xml::Element;

/// A collaboration, a process or a subprocess. It comes after the one around it.
pub struct Container<'a> {
    pub element: Element<'a>,
    /// The subprocess itself, or the pool of a process.
    pub figure: Option<usize>,
    pub process: Option<Text>,
}

/// Figures and lines refer to figures by their places in this inventory.
#[derive(Default)]
pub struct Inventory<'a> {
    pub containers: Vec<Container<'a>>,
    pub figures: Vec<Figure>,
    /// By figure, its container. Those that have none are shown only where the file has a shape for them.
    pub owners: Vec<Option<usize>>,
    pub lines: Vec<Line>,
    pub figure_ids: HashMap<Text, usize>,
    elements: HashMap<&'a str, Element<'a>>,
    pools: HashMap<&'a str, usize>,
}

impl<'a> Inventory<'a> {
    pub fn take(root: Element<'a>) -> Self {
        let mut inventory = Self::default();
        for element in root.descendants() {
            element.id().into_iter().for_each(|id| _ = inventory.elements.entry(id).or_insert(element));
        }
        root.all("collaboration").for_each(|collaboration| inventory.collaboration(collaboration));
        root.all("process").for_each(|process| inventory.process(process));
        for element in root.descendants() {
            if ["dataObject", "dataInput", "dataOutput", "dataStore"].iter().any(|name| element.is(name)) {
                inventory.add_named(element, None, None);
            }
        }
        root.descendants().for_each(|element| inventory.connection(element));
        inventory
    }

    fn collaboration(&mut self, element: Element<'a>) {
        let container = self.open(element, None, None);
        for participant in element.all("participant") {
            let pool = self.add_named(participant, Some(container), None);
            let process = self.referred(participant, "processRef").and_then(Element::id);
            process.zip(pool).into_iter().for_each(|(process, pool)| _ = self.pools.entry(process).or_insert(pool));
        }
        self.artifacts(container);
    }

    fn process(&mut self, element: Element<'a>) {
        let Some(outline) = Outline::survey(element, &[]) else { return };
        let (key, pool) = (outline.key(), self.pools.get(outline.key().as_str()).copied());
        // By node: its figure and, if it holds others, its container.
        let mut places = vec![(pool, None); outline.nodes.len()];
        let mut lanes = HashMap::default();
        for (at, node) in outline.nodes.iter().enumerate() {
            if let Some(scope) = outline.parent(node.index) {
                let (around, owner) = places[scope.0 as usize];
                let lane = lanes.get(&(owner, node.id.clone())).copied();
                places[at].0 = self.add(node.element, node.id.clone(), owner, lane.or(around));
            }
            if at == 0 || node.element.is_a("subProcess") {
                let container = self.open(node.element, places[at].0, Some(key.clone()));
                places[at].1 = Some(container);
                self.lanes(node.element, container, places[at].0, &mut lanes);
                self.artifacts(container);
            }
        }
        let node = |element: Element, name| element.attribute(name)?.resolve(|id| outline.find(id));
        let figure = |element, name| places[node(element, name)?.index.0 as usize].0;
        for (event, &(place, _)) in outline.nodes.iter().zip(&places).skip(1) {
            let host = figure(event.element, "attachedToRef").filter(|_| event.element.is("boundaryEvent"));
            let Some((event, host)) = place.zip(host) else { continue };
            if let Symbol::Activity(_) = self.figures[host].symbol {
                (self.figures[event].host, self.figures[event].parent) = (Some(host), self.figures[host].parent);
                self.owners[event] = self.owners[host];
            }
        }
        for flow in &outline.flows {
            let kind = node(flow.element, "sourceRef").map_or(LineKind::Sequence, |source| {
                let has_condition = flow.element.child("conditionExpression").and_then(Element::text).is_some();
                match source.element.attribute("default") {
                    Some(default) if *default == *flow.id => LineKind::Default,
                    _ if has_condition && source.element.is_a("activity") => LineKind::Conditional,
                    _ => LineKind::Sequence,
                }
            });
            let (source, target) = (figure(flow.element, "sourceRef"), figure(flow.element, "targetRef"));
            self.lines.push(Line {
                id: flow.id.clone(),
                label: name(flow.element),
                kind,
                source,
                target,
                ..Line::default()
            });
        }
    }

    /// Notes the innermost lane of each node, by container and id.
    fn lanes(
        &mut self,
        holder: Element<'a>,
        owner: usize,
        parent: Option<usize>,
        of: &mut HashMap<(Option<usize>, Text), usize>,
    ) {
        let sets = holder.all("laneSet").chain(holder.all("childLaneSet"));
        for element in sets.flat_map(|set| set.all("lane")) {
            let Some(lane) = self.add_named(element, Some(owner), parent) else { continue };
            let members = element.all("flowNodeRef").filter_map(Element::text);
            of.extend(members.map(|member| ((Some(owner), member.into()), lane)));
            self.lanes(element, owner, Some(lane), of);
        }
    }

    fn artifacts(&mut self, owner: usize) {
        let Container { element, figure, .. } = self.containers[owner];
        for child in element.children() {
            if ["textAnnotation", "group", "dataObjectReference", "dataStoreReference"]
                .iter()
                .any(|name| child.is(name))
            {
                self.add_named(child, Some(owner), figure);
            }
        }
    }

    /// Any line but a sequence flow.
    fn connection(&mut self, element: Element<'a>) {
        let figure = |id: &str| self.figure_ids.get(id).copied();
        let end = |name| element.attribute(name).or_else(|| element.child(name)?.text())?.resolve(figure);
        let activity = || figure(element.parent()?.id()?);
        let has_arrow = || element.attribute("associationDirection").is_some_and(|direction| &*direction != "None");
        let (kind, source, target) = match element.name() {
            "messageFlow" => (LineKind::Message, end("sourceRef"), end("targetRef")),
            "association" if has_arrow() => (LineKind::Directed, end("sourceRef"), end("targetRef")),
            "association" => (LineKind::Association, end("sourceRef"), end("targetRef")),
            "dataInputAssociation" => (LineKind::Directed, end("sourceRef"), activity()),
            "dataOutputAssociation" => (LineKind::Directed, activity(), end("targetRef")),
            _ => return,
        };
        let id = element.id().unwrap_or_default().into();
        self.lines.push(Line { id, label: name(element), kind, source, target, ..Line::default() });
    }

    fn open(&mut self, element: Element<'a>, figure: Option<usize>, process: Option<Text>) -> usize {
        self.containers.push(Container { element, figure, process });
        self.containers.len() - 1
    }

    fn add_named(&mut self, element: Element<'a>, owner: Option<usize>, parent: Option<usize>) -> Option<usize> {
        self.add(element, element.id()?.into(), owner, parent)
    }

    fn add(&mut self, element: Element<'a>, id: Text, owner: Option<usize>, parent: Option<usize>) -> Option<usize> {
        let symbol = symbol(element, &|id| self.elements.get(id).copied())?;
        let (place, label) = (self.figures.len(), self.label(element, symbol).unwrap_or_default());
        self.figure_ids.entry(id.clone()).or_insert(place);
        self.figures.push(Figure { parent, ..Figure::new(id, label, element.name(), symbol) });
        self.owners.push(owner);
        Some(place)
    }

    fn label(&self, element: Element<'a>, symbol: Symbol) -> Option<Text> {
        let own = element.attribute("name");
        match symbol {
            Symbol::Annotation => element.child("text")?.text().map(Text::from),
            Symbol::Group => self.referred(element, "categoryValueRef")?.attribute("value").map(Text::from),
            Symbol::Activity(_) if !element.is_a("subProcess") => own.map(Text::from).or(element.id().map(Text::from)),
            Symbol::Data(_) | Symbol::Store => {
                let object =
                    || self.referred(element, "dataObjectRef").or_else(|| self.referred(element, "dataStoreRef"));
                let name = own.or_else(|| object()?.attribute("name"))?;
                let state = element.child("dataState").and_then(|state| state.attribute("name"));
                // Some modellers repeat the state in the name.
                let state = state.filter(|_| !name.ends_with(']'));
                Some(state.map_or_else(|| Text::new(&*name), |state| format!("{}\n[{}]", &*name, &*state).into()))
            }
            _ => own.map(Text::from),
        }
    }

    fn referred(&self, element: Element<'a>, attribute: &str) -> Option<Element<'a>> {
        element.attribute(attribute)?.resolve(|id| self.elements.get(id).copied())
    }
}

pub fn name(element: Element) -> Text {
    element.attribute("name").map(Text::from).unwrap_or_default()
}
