package agendum.services;

import agendum.bridge.Bridge;
import agendum.bridge.ByName;
import agendum.bridge.Vendor;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;

/** The vendor's {@code ProcessEngine} and its services, answered by an Agendum server. */
public final class Services implements ByName.Fallback {
  private final Bridge bridge;
  private final Map<Method, Object> services = new LinkedHashMap<>();

  private Services(Bridge bridge) {
    this.bridge = bridge;
    Client client = new Client(bridge);
    getters(bridge.vendor())
        .forEach(
            (name, getter) ->
                services.put(getter, ByName.proxy(calls(name, client), getter.getReturnType())));
  }

  /** Makes the vendor's {@code ProcessEngine}. It is meant for {@link Bridge.Builder#engine}. */
  public static Object engine(Bridge bridge) {
    return ByName.proxy(new Services(bridge), bridge.vendor().type("ProcessEngine"));
  }

  /** The engine's getters for its services, under names such as {@code taskService}. */
  public static Map<String, Method> getters(Vendor vendor) {
    Map<String, Method> getters = new LinkedHashMap<>();
    for (Method method : vendor.type("ProcessEngine").getMethods()) {
      if (method.getName().matches("get\\w+Service")) {
        getters.put(Reflection.property(method), method);
      }
    }
    return getters;
  }

  /** Deploys files by name, unless the newest deployment of this name has the same ones. */
  public static void deployChanges(Bridge bridge, String name, Map<String, byte[]> files) {
    Deployment deployment = new Deployment(new Client(bridge));
    files.forEach(deployment::addBytes);
    deployment.name(name).enableDuplicateFiltering().deploy();
  }

  public String getName() {
    return "default";
  }

  public void close() {
    bridge.close();
  }

  @Override
  public Object otherwise(Object proxy, Method method, Object[] arguments) {
    Object service = services.get(method);
    if (service == null) {
      throw ByName.unsupported(method);
    }
    return service;
  }

  private static Object calls(String service, Client client) {
    switch (service) {
      case "runtimeService":
        return new RuntimeCalls(client);
      case "taskService":
        return new TaskCalls(client);
      case "historyService":
        return new HistoryCalls(client);
      case "repositoryService":
        return new RepositoryCalls(client);
      case "identityService":
        return new IdentityCalls(client);
      case "formService":
        return new FormCalls(client);
      default:
        // It can be injected, and each of its methods says that it is not supported.
        return new Object();
    }
  }
}
