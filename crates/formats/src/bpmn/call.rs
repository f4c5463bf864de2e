//! Call activities.

use agendum_expr::Expression;
use agendum_model::{Binding, Call, Copying, Mapping, NodeKind};

use super::problems::*;
use super::site::Site;

impl Site<'_> {
    pub fn call_activity(&self) -> NodeKind {
        let call = self.element;
        if call.attribute("calledElement").is_none() && call.vendor("caseRef").is_some() {
            return self.hand_off("case", call, Vec::new());
        }
        let target = call.required("calledElement", MISSING_SETTING).map(|target| self.expression(target));
        let inherited =
            call.vendor_flag("inheritVariables").then_some(Mapping { copy: Copying::All, reads_local: false });
        let mapper = (call.vendor("variableMappingClass"), call.vendor("variableMappingDelegateExpression"));
        NodeKind::Call(Box::new(Call {
            target: target.unwrap_or_else(|| Expression::failing("", "the call activity names no process")),
            binding: self.binding().unwrap_or_default(),
            tenant: self.vendor_expression(call, "calledElementTenantId"),
            falls_back_to_default_tenant: call.vendor_flag("fallbackToDefaultTenant"),
            business_key: self.vendor_expression(call, "businessKey").or_else(|| self.mapped_business_key(call)),
            inherits_business_key: call.vendor_flag("inheritBusinessKey"),
            instance_name: self.vendor_expression(call, "processInstanceName"),
            id_variable: self.vendor_expression(call, "idVariableName"),
            inputs: inherited.into_iter().chain(self.mappings(call, "in")).collect(),
            outputs: self.mappings(call, "out"),
            outputs_are_local: call.vendor_flag("useLocalScopeForOutParameters"),
            mapper: self.named_handler(mapper.0, mapper.1),
        }))
    }

    fn binding(&self) -> Option<Binding> {
        let call = self.element;
        let same_deployment = call.vendor_flag("sameDeployment").then_some(Binding::Deployment);
        if let Some(kind) = call.vendor("calledElementType") {
            return kind.choose(&[("key", same_deployment), ("id", Some(Binding::Id))])?;
        }
        let Some(binding) = call.vendor("calledElementBinding") else { return same_deployment };
        let operand = |name| self.vendor_expression(call, name).or_else(|| call.lacks(name, MISSING_SETTING));
        match &*binding {
            "latest" => Some(Binding::Latest),
            "deployment" => Some(Binding::Deployment),
            "version" => operand("calledElementVersion").map(Binding::Version),
            "versionTag" => operand("calledElementVersionTag").map(Binding::VersionTag),
            _ => {
                binding.report(
                    BAD_SETTING,
                    format_args!("{binding} is not one of latest, deployment, version, versionTag"),
                );
                None
            }
        }
    }
}
