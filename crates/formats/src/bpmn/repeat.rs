//! Multi-instance activities and standard loops.

use agendum_expr::Text;
use agendum_model::{Aggregation, Asynchrony, MultiInstance, Repeat, RepeatKind, StandardLoop};

use super::node::asynchrony;
use super::problems::*;
use super::site::Site;
use crate::xml::Element;

impl<'a> Site<'a> {
    /// How this activity repeats. Where a dialect means the activity's `async` for each round, it is moved there.
    pub fn repeat(&self, whole: &mut Asynchrony) -> Option<Repeat> {
        let element = self.element.children().find(|child| child.is_a("loop"))?;
        let kind = if element.is("standardLoopCharacteristics") {
            let counts = self.heeds(self.habits().standard_loops, element, "standard loops: the activity runs once");
            RepeatKind::While(counts.then(|| self.standard_loop(element))??)
        } else {
            RepeatKind::Each(Box::new(self.multi_instance(element)))
        };
        let own = asynchrony(element);
        let moved = if self.habits().async_rounds { std::mem::take(whole) } else { Asynchrony::default() };
        Some(Repeat {
            kind,
            asynchrony: Asynchrony { before: own.before || moved.before, after: own.after || moved.after },
        })
    }

    fn standard_loop(&self, element: Element<'a>) -> Option<StandardLoop> {
        let condition = element.child("loopCondition").and_then(|condition| self.condition(condition));
        let maximum = element.attribute("loopMaximum").and_then(|maximum| maximum.parse::<i128>().ok());
        let maximum = maximum.map(|maximum| maximum.clamp(0, u32::MAX.into()) as u32);
        if condition.is_none() && maximum.is_none() {
            return element.ignore("it has neither a loopCondition nor a loopMaximum, so the activity runs once");
        }
        Some(StandardLoop { condition, tests_before: element.flag("testBefore").unwrap_or(false), maximum })
    }

    fn multi_instance(&self, element: Element<'a>) -> MultiInstance {
        let text = |name| element.child(name).and_then(Element::text);
        let collection = text("loopDataInputRef").or(element.vendor("collection"));
        let collection = collection.or_else(|| element.extension("collection")?.part("expression")?.text());
        let item = element.child("inputDataItem").and_then(|item| item.attribute("name"));
        let each = MultiInstance {
            actors: None,
            sequential: element.flag("isSequential").unwrap_or(false),
            cardinality: text("loopCardinality").map(|count| self.expression(count)),
            collection: collection.map(|collection| self.expression(collection)),
            element_variable: item.or(element.vendor("elementVariable")).map(Text::from),
            index_variable: element.vendor_text("elementIndexVariable"),
            completion: element.child("completionCondition").and_then(|condition| self.condition(condition)),
            aggregations: element.extensions("variableAggregation").filter_map(|one| self.aggregation(one)).collect(),
        };
        if each.cardinality.is_none() && each.collection.is_none() {
            element
                .report(MISSING_SETTING, format_args!("{} has neither loopCardinality nor collection", self.element));
        }
        each
    }

    fn aggregation(&self, element: Element<'a>) -> Option<Aggregation> {
        let target = element.attribute("targetExpression").or_else(|| element.required("target", MISSING_SETTING))?;
        Some(Aggregation {
            target: self.expression(target),
            transient: element.flag("storeAsTransientVariable").unwrap_or(false),
            members: self.copyings(element.parts("variable")),
        })
    }
}
