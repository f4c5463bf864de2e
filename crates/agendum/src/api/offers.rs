//! "What may I do now?"

use agendum_core::Id;
use agendum_expr::Text;
use schemars::JsonSchema;
use serde::Serialize;

use super::perform::instance_of;
use crate::approval::OperationKind;
use crate::{Engine, Result};

/// Something that a user may do now.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Offer {
    /// What.
    pub operation: OperationKind,
    /// The task or instance to address.
    pub on: Id,
    /// The id of the step that it is about.
    pub node: Option<Text>,
    /// Where a return may lead: node ids, `previous` and `starter`.
    pub targets: Vec<Text>,
    /// Whose seats can be removed.
    pub people: Vec<Text>,
    /// Whether it is refused without a comment.
    pub needs_comment: bool,
}

impl Engine {
    /// All that the acting user may do in an instance now. There is nothing once it has ended.
    pub fn offers(&self, instance: Id) -> Result<Vec<Offer>> {
        let offers = self.inspect(instance, |stage| stage.offers(instance_of(stage.state(), instance.local)?));
        let offers = match offers {
            Err(error) if error.is_gone() => return self.instance(instance).map(|_| Vec::new()),
            offers => offers?,
        };
        let offers = offers.into_iter().map(|offer| Offer {
            operation: offer.operation,
            on: instance.family.id(offer.on),
            node: offer.node,
            targets: offer.targets.iter().map(|target| target.name().into()).collect(),
            people: offer.people,
            needs_comment: offer.needs_comment,
        });
        Ok(offers.collect())
    }
}
