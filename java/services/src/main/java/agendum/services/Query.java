package agendum.services;

import agendum.bridge.ByName;
import agendum.bridge.Json;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Any of the vendors' fluent queries. The server filters, sorts and pages. Only for {@code or()}
 * and for several sort keys, which it lacks, are its answers merged and sorted here.
 */
final class Query implements ByName.Fallback {
  /** The most records in one reply, and so the most that one part of a merge may have. */
  private static final int MOST = 10_000;

  private final Client client;
  private final Listing listing;
  private final Criteria criteria;
  private final List<List<Criteria>> choices = new ArrayList<>();
  private final List<Order> orders = new ArrayList<>();
  private List<Criteria> openChoice;
  private Order undirected;

  Query(Client client, Listing listing) {
    this.client = client;
    this.listing = listing;
    criteria = new Criteria().and(listing.preset);
  }

  Query where(String parameter, Object value) {
    criteria.set(parameter, value);
    return this;
  }

  public Query or() {
    require(openChoice == null, "or() was called before endOr()");
    openChoice = new ArrayList<>();
    return this;
  }

  public Query endOr() {
    require(openChoice != null, "endOr() was called before or()");
    openChoice.removeIf(alternative -> alternative.parameters().isEmpty());
    if (!openChoice.isEmpty()) {
      choices.add(openChoice);
    }
    openChoice = null;
    return this;
  }

  public Query asc() {
    require(undirected != null, "asc() and desc() must follow one of the orderBy methods");
    orders.add(undirected);
    undirected = null;
    return this;
  }

  public Query desc() {
    undirected = undirected == null ? null : undirected.descending();
    return asc();
  }

  public long count() {
    return isMerged()
        ? merged().size()
        : ((Number) page(criteria, null, 0, 0).get("total")).longValue();
  }

  public Object singleResult() {
    List<Object> found = listPage(0, 2);
    if (found.size() > 1) {
      throw client.failures.general("the query has " + count() + " results instead of one");
    }
    return found.isEmpty() ? null : found.get(0);
  }

  public List<Object> list() {
    return listPage(0, Integer.MAX_VALUE);
  }

  public List<Object> unlimitedList() {
    return list();
  }

  public List<Object> listPage(int first, int most) {
    return records(Math.max(first, 0), most < 0 ? Integer.MAX_VALUE : most).stream()
        .map(record -> client.record(listing.shapeOf.apply(record), record))
        .collect(Collectors.toList());
  }

  @Override
  public Object otherwise(Object proxy, Method method, Object[] arguments) {
    Listing.Filter filter = listing.filterFor(method);
    if (filter != null) {
      Criteria target = criteria;
      if (openChoice != null && !listing.options.contains(method.getName())) {
        target = new Criteria();
        openChoice.add(target);
      }
      filter.apply(client, target, arguments);
    } else if (arguments.length == 0 && listing.orders.containsKey(method.getName())) {
      undirected = listing.orders.get(method.getName());
    } else {
      throw ByName.unsupported(method);
    }
    return this;
  }

  private List<Map<String, Object>> records(int first, int most) {
    if (isMerged() || orders.size() > 1) {
      return merged().stream().skip(first).limit(most).collect(Collectors.toList());
    }
    Order order = orders.isEmpty() ? null : orders.get(0);
    List<Map<String, Object>> records = new ArrayList<>();
    for (boolean isFull = true; isFull && records.size() < most; ) {
      int size = Math.min(most - records.size(), MOST);
      List<Map<String, Object>> more =
          Client.maps(page(criteria, order, first + records.size(), size).get("data"));
      records.addAll(more);
      isFull = more.size() == size;
    }
    return records;
  }

  private boolean isMerged() {
    require(undirected == null, "asc() or desc() must follow each of the orderBy methods");
    require(openChoice == null, "endOr() must follow or()");
    return !choices.isEmpty() || listing.refinement != null;
  }

  private List<Map<String, Object>> merged() {
    List<List<Criteria>> all = new ArrayList<>(choices);
    if (all.isEmpty()) {
      all.add(Collections.singletonList(new Criteria()));
    }
    Map<Object, Map<String, Object>> found = anyOf(all.get(0));
    all.stream().skip(1).forEach(choice -> found.keySet().retainAll(anyOf(choice).keySet()));
    List<Map<String, Object>> records = new ArrayList<>(found.values());
    Comparator<Map<String, Object>> order = (one, other) -> 0;
    for (Order key : orders) {
      order = order.thenComparing(key);
    }
    records.sort(choices.isEmpty() ? order : order.thenComparing(new Order("id")));
    return listing.refinement == null ? records : listing.refinement.apply(records);
  }

  private Map<Object, Map<String, Object>> anyOf(List<Criteria> alternatives) {
    Map<Object, Map<String, Object>> found = new LinkedHashMap<>();
    for (Criteria alternative : alternatives) {
      Map<String, Object> page = page(criteria.and(alternative), null, 0, MOST);
      if (((Number) page.get("total")).longValue() > MOST) {
        throw client.failures.general(
            "a query with or(), or with several sort keys, may match " + MOST + " records");
      }
      Json.list(page.get("data")).forEach(it -> found.put(Json.map(it).get("id"), Json.map(it)));
    }
    return found;
  }

  private Map<String, Object> page(Criteria wanted, Order order, int start, int size) {
    return listing.page(client, wanted.parameters(), order, start, size);
  }

  private void require(boolean isProper, String rule) {
    if (!isProper) {
      throw client.failures.illegalArgument(rule);
    }
  }
}
