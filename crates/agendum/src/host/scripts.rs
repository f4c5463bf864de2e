//! Scripts that the core cannot run itself: a binding comes first, then the engine's own languages, then the fallback.

use agendum_core::{Cause, Execution, Result};
use agendum_expr::{Outcome, Script, Text};
use agendum_model::{ForeignScript, ScriptSource};

use super::{Abilities, Binding, Call, Liaison, NameKind, built_in, guarded};

impl Liaison<'_> {
    pub(super) fn run_foreign(&self, script: &ForeignScript, execution: &mut Execution) -> Result<Outcome> {
        let (extensions, settings) = (&self.runtime().extensions, &self.runtime().settings);
        if let Some(binding) = extensions.bindings.get(&script.binding) {
            return self.stand_in(binding, script, execution);
        }
        if let Some(evaluate) = extensions.languages.get(&script.language) {
            let source = self.source_of(script, execution)?;
            self.confirm()?;
            let value =
                self.call(&script.binding, NameKind::Script, execution, |call| guarded(|| evaluate(&source, call)))?;
            return Ok(Outcome { value, ..Outcome::default() });
        }
        if built_in::runs_foreign(&script.language) {
            let source = self.source_of(script, execution)?;
            return execution.attempt("the script", |context| built_in::run_foreign(&source, context, settings));
        }
        let tenant = execution.instance()?.tenant.clone();
        let speaks = |abilities: &Abilities| abilities.languages.contains(&script.language);
        // The reader cannot see a script that is in a file of its own.
        if script.language == "groovy"
            && matches!(script.source, ScriptSource::Resource(_))
            && let Ok(parsed) = Script::parse(&self.source_of(script, execution)?)
        {
            return execution.attempt("the script", |context| parsed.run(context));
        }
        if !extensions.applications.all(tenant.as_deref(), speaks).is_empty()
            && let source = self.source_of(script, execution)?
            && let Some(application) = extensions.applications.choose(tenant.as_deref(), &source, speaks)
        {
            self.call_out(execution)?;
            let run = |call: &mut Call| guarded(|| application.run_script(call, &script.language, &source));
            return self.call(&script.binding, NameKind::Script, execution, run);
        }
        let fallback = extensions.fallback.as_ref().ok_or_else(|| Cause::Unbound(script.binding.clone()))?;
        self.stand_in(fallback, script, execution)
    }

    /// Whether a script runs without any code of the host.
    pub fn runs_itself(&self, script: &ForeignScript) -> bool {
        let extensions = &self.runtime().extensions;
        built_in::runs_foreign(&script.language)
            && !extensions.bindings.contains_key(&script.binding)
            && !extensions.languages.contains_key(&script.language)
    }

    fn source_of(&self, script: &ForeignScript, execution: &mut Execution) -> Result<Text> {
        let name = match &script.source {
            ScriptSource::Inline(source) => return Ok(source.clone()),
            ScriptSource::Resource(name) => execution.evaluate_expression(name)?.to_string(),
        };
        let name = name.split_once("://").map_or(&*name, |(_, path)| path);
        let deployment = self.compiled(execution.instance()?.definition).map_err(|error| self.abort(error))?.deployment;
        let bytes = self.runtime().store.resource(deployment, name).map_err(|error| self.abort(error))?;
        let bytes = bytes.ok_or_else(|| Cause::Model(format!("the script `{name}` is not in the deployment")))?;
        let source = crate::decode(&bytes).map_err(|error| Cause::Model(format!("script `{name}`: {error}")))?;
        Ok(source.into())
    }

    fn stand_in(&self, binding: &Binding, script: &ForeignScript, execution: &mut Execution) -> Result<Outcome> {
        self.confirm()?;
        self.call(&script.binding, NameKind::Script, execution, |call| {
            binding.run(call)?;
            Ok(Outcome { value: std::mem::take(&mut call.result), ..Outcome::default() })
        })
    }
}
