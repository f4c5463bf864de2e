//! What a host adds to jPDL.

use std::sync::Arc;

use agendum_expr::Text;
use agendum_formats::element_binding;
use agendum_model::Definition;
use agendum_model::chart::{Chart, JoinMode, MailTemplates, Module, Station};
use agendum_model::time::WorkingTime;

use crate::{Behaviour, Builder, Call, Failure};

/// jPDL. Every engine on a database needs the same of these.
impl Builder {
    /// Adds an element for nodes. It takes the usual name, events, timers and transitions, and the behaviour gets its
    /// attributes as [fields](Call::field) and all of it as its [configuration](Call::configuration).
    pub fn node_element(mut self, element: &str, behaviour: impl Behaviour) -> Self {
        self.extensions.node_elements.push(element.into());
        self.bind_behaviour(element_binding(element), behaviour)
    }

    /// Adds an element that can stand wherever an action can.
    pub fn action_element<F>(mut self, element: &str, handler: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.extensions.action_elements.push(element.into());
        self.bind(element_binding(element), handler)
    }

    /// Keeps data of yours with each definition, and with each instance of it. The elements that the reader does not
    /// know are among the `extensions` of the process and its nodes.
    pub fn module(self, name: &str, make: impl Fn(&Definition) -> Module + Send + Sync + 'static) -> Self {
        let name = Text::new(name);
        self.transform(move |definition| {
            let module = definition.chart().map(|_| make(definition));
            if let Some(chart) = definition.chart_mut() {
                chart.modules.extend(module.map(|module| (name.clone(), module)));
            }
        })
    }

    /// Says when one join of a process fires, which no file can.
    pub fn join_mode(self, process: &str, join: &str, mode: JoinMode) -> Self {
        let (process, join) = (Text::new(process), Text::new(join));
        self.transform(move |definition| {
            if *definition.key() == process
                && let Some(Station::Join(own)) = definition.station_mut(&join)
            {
                *own = mode.clone();
            }
        })
    }

    /// The working time that business durations are counted in, in the engine's [zone](Self::zone).
    pub fn working_time(self, working_time: WorkingTime) -> Self {
        let working_time = Arc::new(working_time);
        self.for_charts(move |chart| chart.working_time = working_time.clone())
    }

    /// The templates for mails, as [`read_mail_templates`](crate::read_mail_templates) gives them.
    pub fn mail_templates(self, templates: MailTemplates) -> Self {
        let templates = Arc::new(templates);
        self.for_charts(move |chart| chart.mail_templates = templates.clone())
    }

    /// Makes jobs of the signals that start a sub-process and that resume its caller.
    pub fn asynchronous_sub_processes(self) -> Self {
        self.for_charts(|chart| chart.calls_asynchronously = true)
    }

    /// Ends a signalled token that comes to rest on a node with no transitions.
    pub fn implicit_termination(self) -> Self {
        self.for_charts(|chart| chart.ends_implicitly = true)
    }

    fn for_charts(self, change: impl Fn(&mut Chart) + Send + Sync + 'static) -> Self {
        self.transform(move |definition| definition.chart_mut().into_iter().for_each(&change))
    }
}
