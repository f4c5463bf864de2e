//! The definitions of a page's instances, made ready for looking things up.

use std::ops::Index;
use std::sync::Arc;

use agendum::model::{MultiInstance, Node, NodeIx, RepeatKind};
use agendum::{Definition, DefinitionId, Dialect, Engine, Text};
use foldhash::HashMap;

use super::Placed;
use crate::Result;
use crate::catalogue::Catalogue;
use crate::error::verdict;
use crate::page::{Page, column};

/// What Camunda adds to a node's id to name the whole of a repeated activity.
const WHOLE: &str = "#multiInstanceBody";

/// By the source's id.
pub(crate) struct Models(HashMap<String, Placed<Model>>);

pub(super) struct Model {
    pub id: DefinitionId,
    pub definition: Arc<Definition>,
    nodes: HashMap<Text, NodeIx>,
    /// By compensation handler, what it undoes.
    undone: HashMap<NodeIx, NodeIx>,
}

impl Models {
    pub fn of(page: &Page, catalogue: &Catalogue, engine: &Engine) -> Result<Self> {
        let mut models = HashMap::default();
        for former in column(page.executions.all().chain(page.histories.all()), "proc_def_id") {
            let model = match catalogue.get(former.as_str()).cloned() {
                Some(Ok(id)) => verdict(engine.model(id))?.map(|definition| Model::new(id, definition)),
                Some(Err(reason)) => Err(reason),
                None => Err(format!("definition `{former}` has been deleted from the source")),
            };
            models.insert(former, model);
        }
        Ok(Self(models))
    }

    pub(super) fn get(&self, former: &str) -> Placed<&Model> {
        self.0.get(former).ok_or("it has no definition")?.as_ref().map_err(Clone::clone)
    }
}

impl Model {
    fn new(id: DefinitionId, definition: Arc<Definition>) -> Self {
        let nodes = definition.indexed().skip(1).map(|(index, node)| (node.id.clone(), index)).collect();
        let undone = definition.indexed().filter_map(|(index, node)| Some((node.compensation?, index))).collect();
        Self { id, definition, nodes, undone }
    }

    pub fn dialect(&self) -> Dialect {
        self.definition.dialect
    }

    pub fn node(&self, id: &str) -> Option<NodeIx> {
        self.nodes.get(id.trim_end_matches(WHOLE)).copied()
    }

    pub fn require(&self, id: &str) -> Placed<NodeIx> {
        self.node(id).ok_or_else(|| format!("it waits at `{id}`, which its definition does not have"))
    }

    pub fn undone_by(&self, handler: NodeIx) -> Option<NodeIx> {
        self.undone.get(&handler).copied()
    }

    pub fn rounds(&self, node: NodeIx) -> Option<&MultiInstance> {
        if let RepeatKind::Each(each) = &self[node].repeat.as_ref()?.kind { Some(each) } else { None }
    }

    /// The node and the subprocesses around it, innermost first.
    pub fn outward(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> {
        std::iter::successors(Some(node), |&node| self[node].parent).take_while(|&node| node != NodeIx::PROCESS)
    }
}

impl Index<NodeIx> for Model {
    type Output = Node;

    fn index(&self, node: NodeIx) -> &Node {
        &self.definition[node]
    }
}

pub(super) fn names_whole(id: &str) -> bool {
    id.ends_with(WHOLE)
}
