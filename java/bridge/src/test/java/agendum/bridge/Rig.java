package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.flowable.engine.delegate.JavaDelegate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server, and an application on Flowable's interfaces. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class Rig {
  static final String WAIT = "<userTask id='wait'/>";

  @TempDir Path folder;
  Server server;
  Bridge bridge;
  final Map<String, Object> beans = new HashMap<>();
  private final List<Bridge> opened = new ArrayList<>();

  @BeforeEach
  void serve() {
    server = new Server(folder, options());
  }

  String[] options() {
    return new String[] {"--no-auth"};
  }

  @AfterEach
  void stop() {
    opened.forEach(Bridge::close);
    server.close();
  }

  Bridge.Builder application() {
    return Bridge.to(server.url).beans(Beans.of(beans)).variablePackages("shop");
  }

  Bridge build(Bridge.Builder builder) {
    opened.add(bridge = builder.build());
    return bridge;
  }

  void connect() {
    build(application()).start();
  }

  /** A service task that runs this code. */
  String step(String name, JavaDelegate code) {
    beans.put(name, code);
    return "<serviceTask id='%s' x:delegateExpression='${%1$s}'/>".formatted(name);
  }

  /** A service task that keeps the value of an expression under its own id. */
  static String compute(String id, String expression) {
    return "<serviceTask id='%s' x:expression=\"%s\" x:resultVariable='%1$s'/>"
        .formatted(id, expression);
  }

  /** Deploys the nodes in a row. A boundary event leads to the task {@code caught}. */
  Map<String, Object> deploy(String key, String... nodes) {
    StringBuilder content = new StringBuilder("<startEvent id='start' x:initiator='initiator'/>");
    String last = "start";
    String flow = "<sequenceFlow id='to-%2$s' sourceRef='%1$s' targetRef='%2$s'/>";
    for (String node : nodes) {
      String id = node.replaceFirst("(?s).*?id='([^']+)'.*", "$1");
      content.append(node);
      if (node.startsWith("<boundaryEvent")) {
        content.append("<userTask id='caught'/>").append(flow.formatted(id, "caught"));
      } else if (!node.startsWith("<extensionElements")) {
        content.append(flow.formatted(last, id));
        last = id;
      }
    }
    String namespace =
        switch (bridge.vendor().kind()) {
          case FLOWABLE -> "http://flowable.org/bpmn";
          case ACTIVITI -> "http://activiti.org/bpmn";
          case CAMUNDA -> "http://camunda.org/schema/1.0/bpmn";
        };
    String upload =
        """
        --b\r
        Content-Disposition: form-data; name="file"; filename="%s.bpmn"\r
        \r
        <definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' xmlns:x='%s'
          targetNamespace='urn:test'><process id='%1$s' isExecutable='true'>%s</process></definitions>\r
        --b--\r
        """
            .formatted(key, namespace, content);
    byte[] reply =
        bridge.requestBytes(
            "POST", "/deployments", "multipart/form-data; boundary=b", upload.getBytes(UTF_8));
    return Json.map(Json.parse(new String(reply, UTF_8)));
  }

  String start(String key, Object... variables) {
    var encoded = bridge.values().encodeAll(Json.object(variables));
    var body = Json.object("process", key, "business_key", "K-1", "variables", encoded);
    return (String) Json.map(bridge.request("POST", "/instances", body)).get("instance");
  }

  /** Deploys the nodes, connects, and returns the variables of an instance that ran them. */
  Map<String, Object> run(Map<String, Object> variables, String... nodes) {
    connect();
    List<String> all = new ArrayList<>(List.of(nodes));
    all.add(WAIT);
    deploy("p", all.toArray(String[]::new));
    var flat = variables.entrySet().stream().map(it -> new Object[] {it.getKey(), it.getValue()});
    return variables(start("p", flat.flatMap(Arrays::stream).toArray()));
  }

  Map<String, Object> variables(String instance) {
    return bridge.values().decodeAll(get("/instances/" + instance + "/variables"));
  }

  Map<String, Object> get(String path) {
    return Json.map(bridge.request("GET", path, null));
  }

  List<Map<String, Object>> list(String path) {
    return Json.list(get(path).get("items")).stream().map(Json::map).toList();
  }

  Map<String, Object> task(String instance) {
    return list("/tasks?instance=" + instance).get(0);
  }

  void complete(String instance) {
    bridge.request("POST", "/tasks/" + task(instance).get("id") + "/complete", null);
  }

  /** Returns once the feed has an event of this type. */
  void await(String type) {
    for (Object after = null; ; ) {
      String from = after == null ? "" : "&after=" + after;
      var page = get("/events?wait_seconds=30&type=" + type + from);
      if (!Json.list(page.get("items")).isEmpty()) {
        return;
      }
      after = page.get("next");
    }
  }
}
