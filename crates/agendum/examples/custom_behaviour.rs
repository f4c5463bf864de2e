//! A node that waits for a payment provider's callback, and then chooses its flow.

use agendum::{Behaviour, Call, Engine, Failure, Files, Next, Waiting, vars};

struct Payment;

impl Behaviour for Payment {
    fn enter(&self, call: &mut Call) -> Result<Next, Failure> {
        println!("asking for payment, with callback reference {}", call.site().token);
        Ok(Next::Wait)
    }

    fn resume(&self, call: &mut Call) -> Result<Next, Failure> {
        Ok(match call.get("status")?.as_str() {
            Some("pending") => Next::Wait,
            Some("settled") => Next::Take("paid".into()),
            _ => Next::Take("declined".into()),
        })
    }
}

fn main() -> agendum::Result<()> {
    let engine = Engine::builder().bind_behaviour("payment", Payment).in_memory()?;
    engine.deploy(Files::new().bytes("order.bpmn", include_bytes!("models/order.bpmn")))?;
    let order = engine.start("order")?.instance;

    let tokens = engine.tokens(order)?;
    let token = tokens.iter().find(|token| token.waits.contains(&Waiting::Trigger)).expect("the payment waits").id;
    assert!(!engine.trigger(token, vars! { "status": "pending" })?.ended);
    assert!(engine.trigger(token, vars! { "status": "settled" })?.ended);
    assert_eq!(engine.instance(order)?.end_node.as_deref(), Some("shipped"));
    Ok(())
}
