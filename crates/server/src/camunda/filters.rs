//! The filters on an instance and its definition, which most lists have under the same names.

use agendum::store::InFamily;
use agendum::{Instance, ProcessDefinition, Query, Test};

use super::search::Term;
use crate::web::Result;

pub(super) fn by_instance<R: InFamily>(query: Query<R>, term: Term) -> Result<Query<R>> {
    match term.name {
        "processInstanceId" | "processInstanceIdIn" | "processInstanceIds" => Ok(match term.ids()?[..] {
            [only] => query.family(only.family).instances(&[only]),
            ref several => query.instances(several),
        }),
        "rootProcessInstanceId" => term.id(query, |query, root| match root.local == agendum::LocalId::ROOT {
            true => query.family(root.family),
            false => query.none(),
        }),
        "businessKey" | "processInstanceBusinessKey" => Ok(query.business_key(term.one::<agendum::Text>()?)),
        "businessKeyLike" | "processInstanceBusinessKeyLike" => term.test(query, Instance::BUSINESS_KEY, Test::Like),
        "processInstanceBusinessKeyIn" => term.among(query, Instance::BUSINESS_KEY),
        "processDefinitionId" => Ok(query.definition(term.definition()?)),
        "processDefinitionIdIn" => Ok(query.filter(Instance::DEFINITION, Test::In(term.definitions()?))),
        "processDefinitionKey" => term.test(query, Instance::PROCESS, Test::Equal),
        "processDefinitionKeyIn" => term.among(query, Instance::PROCESS),
        "processDefinitionKeyNotIn" => Ok(query.filter(Instance::PROCESS, Test::NotIn(term.many()?))),
        "processDefinitionName" => term.test(query, ProcessDefinition::NAME, Test::Equal),
        "processDefinitionNameLike" => term.test(query, ProcessDefinition::NAME, Test::Like),
        "processDefinitionVersionTag" => term.test(query, ProcessDefinition::VERSION_TAG, Test::Equal),
        "deploymentId" => term.test(query, ProcessDefinition::DEPLOYMENT, Test::Equal),
        "tenantIdIn" => term.among(query, Instance::TENANT),
        "withoutTenantId" => term.flag(query, |query| query.tenant("")),
        "active" => term.flag(query, Query::active),
        "suspended" => term.flag(query, Query::suspended),
        "processVariables" | "variables" => term.variables(query, Query::variable),
        _ => term.pass(query),
    }
}
