package agendum.services;

import agendum.bridge.Json;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The comments and attachments of {@code TaskService}. */
abstract class RemarkCalls extends VariableCalls {
  private static final String OF_TASK = "/runtime/tasks/{}/comments";
  private static final String OF_INSTANCE = "/history/historic-process-instances/{}/comments";

  RemarkCalls(Client client) {
    super(client, "tasks");
  }

  public Object addComment(String task, String instance, String message) {
    return addComment(task, instance, null, message);
  }

  public Object createComment(String task, String instance, String message) {
    return addComment(task, instance, message);
  }

  public Object addComment(String task, String instance, String type, String message) {
    String text = message == null ? "" : message;
    Object made = client.post(on(task, instance, "comments"), "text", text, "kind", type);
    Object id = Json.map(made).get("id");
    Url url =
        task != null
            ? client.flowable(OF_TASK + "/{}", task, id)
            : client.flowable(OF_INSTANCE + "/{}", instance, id);
    return new Row(client, Shapes.COMMENT, Json.object("id", id, "message", text))
        .completedBy(() -> client.get(url))
        .proxy();
  }

  public List<Object> getTaskComments(String task) {
    return getTaskComments(task, "comment");
  }

  public List<Object> getTaskComments(String task, String type) {
    return comments(OF_TASK, task, type);
  }

  public List<Object> getProcessInstanceComments(String instance) {
    return getProcessInstanceComments(instance, null);
  }

  public List<Object> getProcessInstanceComments(String instance, String type) {
    return comments(OF_INSTANCE, instance, type);
  }

  public void deleteComment(String id) {
    client.send("DELETE", client.url("/comments/{}", id), null);
  }

  public Object createAttachment(
      String type, String task, String instance, String name, String about, InputStream content) {
    String encoded = Base64.getEncoder().encodeToString(Deployment.bytesOf(content));
    return attach(task, instance, Json.object("content", encoded), type, name, about);
  }

  public Object createAttachment(
      String type, String task, String instance, String name, String about, String url) {
    return attach(task, instance, Json.object("url", url), type, name, about);
  }

  public Object getAttachment(String id) {
    List<Object> found = attachments(id, "id", id);
    return found.isEmpty() ? null : found.get(0);
  }

  public InputStream getAttachmentContent(String id) {
    return new ByteArrayInputStream(client.download(client.url("/attachments/{}", id)));
  }

  public List<Object> getTaskAttachments(String task) {
    return attachmentsOf("/history/historic-task-instances/{}", task, "task");
  }

  public List<Object> getProcessInstanceAttachments(String instance) {
    return attachmentsOf("/history/historic-process-instances/{}", instance, "instance");
  }

  public void deleteAttachment(String id) {
    client.send("DELETE", client.url("/attachments/{}", id), null);
  }

  private Url on(String task, String instance, String remarks) {
    return task != null
        ? client.url("/tasks/{}/" + remarks, task)
        : client.url("/instances/{}/" + remarks, instance);
  }

  private List<Object> comments(String path, String id, String type) {
    List<Map<String, Object>> all =
        Client.maps(client.sendIfThere("GET", client.flowable(path, id)).orElse(null));
    all.removeIf(comment -> type != null && !type.equals(comment.get("type")));
    return client.records(Shapes.COMMENT, all);
  }

  private Object attach(
      String task,
      String instance,
      Map<String, Object> file,
      String type,
      String name,
      String about) {
    file.putAll(Json.object("media_type", type, "name", name, "description", about));
    Object made = client.send("POST", on(task, instance, "attachments"), file);
    return getAttachment((String) Json.map(made).get("id"));
  }

  /** An imported record is also found by its old id, while history has only the new one. */
  private List<Object> attachmentsOf(String path, String id, String field) {
    Object own =
        Json.map(client.sendIfThere("GET", client.flowable(path, id)).orElse(null)).get("id");
    return own == null ? client.records(Shapes.ATTACHMENT, null) : attachments(own, field, own);
  }

  private List<Object> attachments(Object within, String field, Object value) {
    Object history =
        client.sendIfThere("GET", client.url("/instances/{}/history", within)).orElse(null);
    List<Map<String, Object>> all = Client.maps(Json.map(history).get("attachments"));
    all.removeIf(file -> !value.equals(file.get(field)));
    Collections.reverse(all);
    return client.records(Shapes.ATTACHMENT, all);
  }
}
