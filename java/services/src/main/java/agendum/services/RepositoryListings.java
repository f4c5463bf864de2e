package agendum.services;

/** The queries for definitions and deployments. */
final class RepositoryListings {
  static final Listing DEFINITIONS =
      new Listing(Shapes.DEFINITION, "/repository/process-definitions")
          .filters("processDefinitionId=id processDefinitionIds=ids processDefinitionIdIn=ids")
          .required("processDefinitionKey=key processDefinitionKeyLike=keyLike")
          .required("processDefinitionKeyIn=keys")
          .required("processDefinitionName=name processDefinitionNameLike=nameLike")
          .required("processDefinitionNameLikeIgnoreCase=nameLikeIgnoreCase")
          .required("processDefinitionCategory=category processDefinitionCategoryLike=categoryLike")
          .required("processDefinitionCategoryNotEquals=categoryNotEquals")
          .required("processDefinitionResourceName=resourceName")
          .required("processDefinitionResourceNameLike=resourceNameLike")
          .required("processDefinitionVersion=version versionTag versionTagLike")
          .required("deploymentId deploymentIds startableByUser")
          .flags("latestVersion=latest suspended active=!suspended")
          .tenants("processDefinition")
          .orders("ProcessDefinitionId=id ProcessDefinitionKey=key ProcessDefinitionName=name")
          .orders("ProcessDefinitionVersion=version ProcessDefinitionCategory=category")
          .orders("DeploymentId=deploymentId DeploymentTime=deploymentId TenantId=tenantId");

  static final Listing DEPLOYMENTS =
      new Listing(
              new Shape("repository.Deployment").like(Shapes.DEPLOYMENT), "/repository/deployments")
          .required("deploymentId=id deploymentIds=ids deploymentName=name")
          .required("deploymentNameLike=nameLike deploymentSource=category")
          .required("deploymentCategory=category deploymentCategoryLike=categoryLike")
          .required("deploymentCategoryNotEquals=categoryNotEquals")
          .required("deploymentBefore=deployedBefore deploymentAfter=deployedAfter")
          .tenants("deployment")
          .orders("DeploymentId=id DeploymentName=name TenantId=tenantId")
          .orders(
              "DeploymentTime=deployTime:deploymentTime DeploymenTime=deployTime:deploymentTime");

  private RepositoryListings() {}
}
