package agendum.services;

import agendum.bridge.ByName;
import agendum.bridge.Json;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The many ways in which {@code RuntimeService} starts an instance. */
abstract class StartCalls extends VariableCalls implements ByName.Fallback {
  private static final Pattern START =
      Pattern.compile("startProcessInstanceBy(Key|Id|Message)(AndTenantId)?");

  StartCalls(Client client) {
    super(client, "tokens");
  }

  public Object createProcessInstanceBuilder() {
    return client.proxy(new Start(client), "runtime.ProcessInstanceBuilder");
  }

  public Object createProcessInstanceByKey(String key) {
    return client.proxy(by("Key", key), "runtime.ProcessInstantiationBuilder");
  }

  public Object createProcessInstanceById(String id) {
    return client.proxy(by("Id", id), "runtime.ProcessInstantiationBuilder");
  }

  /** All twenty overloads take what to start, then a business key, variables and a tenant. */
  @Override
  public Object otherwise(Object proxy, Method method, Object[] arguments) {
    Matcher name = START.matcher(method.getName());
    if (!name.matches()) {
      throw ByName.unsupported(method);
    }
    Start start = by(name.group(1), (String) arguments[0]);
    Class<?>[] types = method.getParameterTypes();
    for (int at = 1; at < types.length; at++) {
      if (types[at] == Map.class) {
        start.variables(Json.map(arguments[at]));
      } else if (name.group(2) != null && at == types.length - 1) {
        start.tenantId((String) arguments[at]);
      } else if (at == 1) {
        start.businessKey((String) arguments[at]);
      } else if (arguments[at] != null) {
        // Camunda's case instance.
        throw ByName.unsupported(method);
      }
    }
    return start.start();
  }

  private Start by(String what, String name) {
    Start start = new Start(client);
    return what.equals("Key")
        ? start.processDefinitionKey(name)
        : what.equals("Id") ? start.processDefinitionId(name) : start.messageName(name);
  }
}
