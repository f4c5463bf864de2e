package agendum.services;

import java.util.Collection;
import java.util.List;

/** {@code HistoryService}. */
final class HistoryCalls {
  private final Client client;

  HistoryCalls(Client client) {
    this.client = client;
  }

  public Object createHistoricProcessInstanceQuery() {
    return client.query(InstanceListings.HISTORIC);
  }

  public Object createHistoricTaskInstanceQuery() {
    return client.query(TaskListings.HISTORIC);
  }

  public Object createHistoricActivityInstanceQuery() {
    return client.query(HistoryListings.activities(client.flavour));
  }

  public Object createHistoricVariableInstanceQuery() {
    return client.query(HistoryListings.VARIABLES);
  }

  public Object createHistoricDetailQuery() {
    return client.query(HistoryListings.DETAILS);
  }

  public List<Object> getHistoricIdentityLinksForTask(String task) {
    return Links.ofHistoricTask(client, task);
  }

  public List<Object> getHistoricIdentityLinksForProcessInstance(String instance) {
    return Links.ofHistoricInstance(client, instance);
  }

  public void deleteHistoricProcessInstance(String id) {
    client.send("DELETE", client.flowable("/history/historic-process-instances/{}", id), null);
  }

  public void deleteHistoricProcessInstances(Collection<String> ids) {
    Url url = client.flowable("/history/historic-process-instances/delete");
    client.post(url, "action", "delete", "instanceIds", ids);
  }

  public void bulkDeleteHistoricProcessInstances(Collection<String> ids) {
    deleteHistoricProcessInstances(ids);
  }

  public void deleteHistoricTaskInstance(String id) {
    client.sendIfThere("DELETE", client.flowable("/history/historic-task-instances/{}", id));
  }
}
