//! Which symbol stands for an element.

use agendum_model::picture::*;

use crate::xml::Element;

/// `find` looks an element up by the reference in an attribute or a text. A subprocess counts as collapsed.
pub fn symbol<'a>(element: Element<'a>, find: &impl Fn(&str) -> Option<Element<'a>>) -> Option<Symbol> {
    let event = |role, interrupting| {
        let interrupts = element.flag(interrupting) != Some(false);
        Symbol::Event(Event { role, sign: event_sign(element, find), interrupts })
    };
    let object = element.attribute("dataObjectRef").and_then(|id| find(&id)).unwrap_or(element);
    Some(match element.name() {
        "startEvent" => event(EventRole::Start, "isInterrupting"),
        "intermediateCatchEvent" | "boundaryEvent" => event(EventRole::Catch, "cancelActivity"),
        "intermediateThrowEvent" | "implicitThrowEvent" => event(EventRole::Throw, ""),
        "endEvent" => event(EventRole::End, ""),
        "exclusiveGateway" => Symbol::Gateway(Gateway::Exclusive),
        "parallelGateway" => Symbol::Gateway(Gateway::Parallel),
        "inclusiveGateway" => Symbol::Gateway(Gateway::Inclusive),
        "complexGateway" => Symbol::Gateway(Gateway::Complex),
        "eventBasedGateway" => Symbol::Gateway(Gateway::EventBased),
        "participant" => Symbol::Pool(Orientation::Horizontal),
        "lane" => Symbol::Lane(Orientation::Horizontal),
        "dataObject" | "dataObjectReference" if object.flag("isCollection") == Some(true) => {
            Symbol::Data(Data::Collection)
        }
        "dataObject" | "dataObjectReference" => Symbol::Data(Data::Object),
        "dataInput" => Symbol::Data(Data::Input),
        "dataOutput" => Symbol::Data(Data::Output),
        "dataStore" | "dataStoreReference" => Symbol::Store,
        "textAnnotation" => Symbol::Annotation,
        "group" => Symbol::Group,
        _ if element.is_a("flowNode") => Symbol::Activity(activity(element)),
        _ => return None,
    })
}

fn event_sign<'a>(event: Element<'a>, find: &impl Fn(&str) -> Option<Element<'a>>) -> Option<EventSign> {
    let shared = event.all("eventDefinitionRef").filter_map(|reference| find(&reference.text()?));
    let mut signs = event.children().chain(shared).filter_map(|definition| {
        Some(match definition.name().strip_suffix("EventDefinition")? {
            "message" => EventSign::Message,
            "timer" => EventSign::Timer,
            "error" => EventSign::Error,
            "escalation" => EventSign::Escalation,
            "cancel" => EventSign::Cancel,
            "compensate" => EventSign::Compensation,
            "conditional" => EventSign::Condition,
            "link" => EventSign::Link,
            "signal" => EventSign::Signal,
            "terminate" => EventSign::Terminate,
            _ => return None,
        })
    });
    match (signs.next(), signs.next()) {
        (only, None) => only,
        _ if event.flag("parallelMultiple") == Some(true) => Some(EventSign::AllOfSeveral),
        _ => Some(EventSign::AnyOfSeveral),
    }
}

fn activity(element: Element) -> Activity {
    let sign = match element.name() {
        "userTask" => Some(TaskSign::User),
        "manualTask" => Some(TaskSign::Manual),
        "serviceTask" if element.vendor("type").is_some_and(|kind| &*kind == "mail") => Some(TaskSign::Send),
        "serviceTask" => Some(TaskSign::Service),
        "scriptTask" => Some(TaskSign::Script),
        "businessRuleTask" => Some(TaskSign::Rule),
        "sendTask" => Some(TaskSign::Send),
        "receiveTask" => Some(TaskSign::Receive),
        _ => None,
    };
    let border = match element.name() {
        "callActivity" => Border::Call,
        "transaction" => Border::Transaction,
        _ if element.is_event_subprocess() => Border::Event,
        _ => Border::Plain,
    };
    let repetition = match element.child("multiInstanceLoopCharacteristics") {
        Some(rounds) if rounds.flag("isSequential") == Some(true) => Some(Repetition::Sequential),
        Some(_) => Some(Repetition::Parallel),
        None => element.child("standardLoopCharacteristics").map(|_| Repetition::Loop),
    };
    Activity {
        sign,
        border,
        inside: if border == Border::Call || element.is_a("subProcess") { Inside::Hidden } else { Inside::Nothing },
        repetition,
        compensates: element.flag("isForCompensation") == Some(true),
        is_ad_hoc: element.is("adHocSubProcess"),
    }
}
