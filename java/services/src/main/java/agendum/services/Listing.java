package agendum.services;

import agendum.bridge.Json;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What one of the vendors' queries can be asked, and where its records come from. Its methods take
 * entries with spaces between them, each a {@code method} or a {@code method=parameter}.
 */
class Listing {
  /** What a call of a query's method adds to the criteria. */
  interface Filter {
    void apply(Client client, Criteria criteria, Object[] arguments);
  }

  private static final String COMPARISONS =
      "Equals NotEquals EqualsIgnoreCase NotEqualsIgnoreCase Like NotLike LikeIgnoreCase"
          + " GreaterThan GreaterThanOrEqual GreaterThanOrEquals LessThan LessThanOrEqual"
          + " LessThanOrEquals";

  final Shape shape;
  final Map<String, Order> orders = new HashMap<>();

  /** The methods that say what to show or how to read other filters, even inside {@code or()}. */
  final Set<String> options = new HashSet<>();

  final Criteria preset = new Criteria();
  Function<Map<String, Object>, Shape> shapeOf;

  /** Changes the whole result, which is then paged here and not by the server. */
  UnaryOperator<List<Map<String, Object>>> refinement;

  private final String path;
  private final Map<String, Filter> filters = new HashMap<>();

  Listing(Shape shape, String path) {
    this.shape = shape;
    this.path = path;
    shapeOf = record -> shape;
  }

  Filter filterFor(Method method) {
    return filters.get(method.getName() + "/" + method.getParameterCount());
  }

  Listing filter(String method, int arity, Filter filter) {
    filters.put(method + "/" + arity, filter);
    return this;
  }

  /** Filters with one argument. */
  Listing filters(String entries) {
    return each(
        entries,
        (method, parameter) ->
            filter(method, 1, (client, criteria, given) -> criteria.set(parameter, given[0])));
  }

  /** Those for which the vendors refuse a null, which would otherwise widen the result. */
  Listing required(String entries) {
    return each(
        entries,
        (method, parameter) ->
            filter(
                method,
                1,
                (client, criteria, given) -> {
                  if (given[0] == null) {
                    throw client.failures.illegalArgument(method + " was given null");
                  }
                  criteria.set(parameter, given[0]);
                }));
  }

  /** Filters with no argument. A {@code !} before the parameter makes it false. */
  Listing flags(String entries) {
    return each(
        entries,
        (method, parameter) ->
            filter(
                method,
                0,
                (client, criteria, none) ->
                    criteria.set(parameter.replace("!", ""), !parameter.startsWith("!"))));
  }

  Listing options(String entries) {
    return flags(entries).each(entries, (method, parameter) -> options.add(method));
  }

  /** Methods that ask for what is done anyway, or that only save the vendor work. */
  Listing granted(String methods) {
    return each(
        methods,
        (method, same) -> {
          options.add(method);
          filter(method, 0, (client, criteria, none) -> {});
        });
  }

  /** The filters on a tenant, most of whose names begin with what the query is for. */
  Listing tenants(String noun) {
    return required(String.format("%1$sTenantId=tenantId %1$sTenantIdLike=tenantIdLike", noun))
        .required("tenantIdIn")
        .flags(noun + "WithoutTenantId=withoutTenantId withoutTenantId");
  }

  /** The tests of variables, such as {@code processVariableValueEquals} for that prefix. */
  Listing variables(String prefix, String parameter) {
    for (String comparison : COMPARISONS.split(" ")) {
      String operation =
          Character.toLowerCase(comparison.charAt(0))
              + comparison.substring(1).replaceAll("OrEqual$", "OrEquals");
      test(prefix + "Value" + comparison, 2, parameter, operation, 0, 1);
    }
    return test(prefix + "ValueEquals", 1, parameter, "equals", -1, 0)
        .test(prefix + "Exists", 1, parameter, "exists", 0, -1);
  }

  /** Each is what follows {@code orderBy}, and then the {@code key} or the {@code key:field}. */
  Listing orders(String entries) {
    return each(entries, (name, key) -> orders.put("orderBy" + name, new Order(key)));
  }

  /** A page as Flowable's protocol gives it, with its {@code data} and the {@code total}. */
  Map<String, Object> page(
      Client client, Map<String, Object> parameters, Order order, int start, int size) {
    parameters.putAll(Json.object("start", start, "size", size));
    if (order != null) {
      parameters.putAll(Json.object("sort", order.key, "order", order.direction()));
    }
    return path.startsWith("/query")
        ? Json.map(client.send("POST", client.flowable(path), parameters))
        : client.get(client.flowable(path).with(parameters));
  }

  /** The name and the value are the arguments at those places, or else null. */
  private Listing test(
      String method, int arity, String parameter, String operation, int name, int value) {
    return filter(
        method,
        arity,
        (client, criteria, given) -> {
          Map<String, Object> test = Json.object("operation", operation, "type", "typed");
          test.put("name", name < 0 ? null : given[name]);
          test.put("value", value < 0 ? null : client.bridge.values().encode(given[value]));
          criteria.add(parameter, test);
        });
  }

  private Listing each(String entries, BiConsumer<String, String> action) {
    for (String entry : entries.split(" ")) {
      String[] names = entry.split("=");
      action.accept(names[0], names[names.length - 1]);
    }
    return this;
  }
}
