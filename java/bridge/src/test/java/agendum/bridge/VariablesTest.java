package agendum.bridge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.flowable.common.engine.api.FlowableException;
import org.junit.jupiter.api.Test;
import shop.Order;

class VariablesTest extends Rig {
  /** Not of the package {@code shop}. */
  static final class Stranger implements Serializable {
    private static final long serialVersionUID = 1;
    static volatile boolean wasRead;

    private void readObject(ObjectInputStream in) {
      wasRead = true;
    }
  }

  @Test
  void everyTypeComesBackAsItWent() {
    List<Object> values =
        List.of(
            "请假 \"\n😀",
            true,
            (byte) 1,
            (short) 2,
            3,
            4L,
            Long.MAX_VALUE,
            0.1f,
            5.0,
            1e300,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            'c',
            new BigDecimal("8000.00"),
            BigInteger.TEN.pow(30),
            new Date(1_700_000_000_123L),
            Instant.ofEpochMilli(1_123),
            LocalDate.of(2026, 3, 2),
            LocalDateTime.of(2026, 3, 2, 9, 0),
            Duration.ofDays(2),
            UUID.randomUUID(),
            Order.Stage.PAID,
            new ArrayList<>(List.of(1L, "a", List.of(2))),
            new HashSet<>(List.of(1L, 2L)),
            new TreeMap<>(Map.of("b", 1L)),
            new HashMap<>(Map.of(1, "one")),
            "x".repeat(100_000));
    Map<String, Object> given = new HashMap<>(Map.of("bytes", new byte[] {-1, 0}));
    given.put("names", new String[] {"a"});
    given.put("lookalike", Map.of("$long", "5"));
    given.put("nothing", null);
    values.forEach(value -> given.put("v" + given.size(), value));
    var back =
        run(
            given,
            step(
                "copy",
                it ->
                    it.getVariables().forEach((name, value) -> it.setVariable("c" + name, value))));
    for (int at = 0; at < values.size(); at++) {
      assertEquals(values.get(at), back.get("cv" + (at + 4)));
      assertEquals(values.get(at).getClass(), back.get("cv" + (at + 4)).getClass());
    }
    assertArrayEquals(new byte[] {-1, 0}, (byte[]) back.get("cbytes"));
    assertArrayEquals(new String[] {"a"}, (String[]) back.get("cnames"));
    assertEquals(Map.of("$long", "5"), back.get("clookalike"));
    assertTrue(back.containsKey("cnothing"));
  }

  @Test
  void jsonIsTheVendorsTree() {
    String grow =
        step("grow", it -> Reflection.call(it.getVariable("document"), "put", "paid", true));
    connect();
    deploy("p", grow, compute("sum", "${document.paid ? document.n + 1 : 0}"), WAIT);
    Object document = bridge.values().decode(Json.object("$json", Json.object("n", 1)));
    var variables = variables(start("p", "document", document));
    assertEquals("{\"n\":1,\"paid\":true}", variables.get("document").toString());
    assertEquals(2L, variables.get("sum"));
  }

  @Test
  @SuppressWarnings("unchecked")
  void whatADelegateChangesInPlaceIsWrittenBack() {
    var variables =
        run(
            Map.of("order", new Order(10), "names", List.of("a")),
            step(
                "change",
                execution -> {
                  assertSame(execution.getVariable("order"), execution.getVariables().get("order"));
                  execution.getVariable("order", Order.class).add(5);
                  ((List<String>) execution.getVariable("names")).add("b");
                  Order fresh = new Order(1);
                  execution.setVariable("fresh", fresh);
                  fresh.add(1);
                }));
    assertEquals(15, ((Order) variables.get("order")).getTotal());
    assertEquals(2, ((Order) variables.get("fresh")).getTotal());
    assertEquals(List.of("a", "b"), variables.get("names"));
  }

  @Test
  void readingAnObjectWritesNothing() {
    run(Map.of("order", new Order(1)), step("a", it -> it.getVariable("order")));
    String log = Json.print(get("/events?type=variable-set"));
    assertEquals(1, log.split("\"order\"", -1).length - 1, log);
  }

  @Test
  void eachCallSeesThePresentValuesOfWhatEarlierOnesRead() {
    String count =
        step(
            "count",
            execution -> {
              boolean had = execution.hasVariable("n");
              execution.setVariable("n", had ? (Integer) execution.getVariable("n") + 1 : 0);
              execution.removeVariable("gone");
              execution.setVariable(
                  "sight", execution.hasVariable("n") + " " + execution.getVariable("gone"));
            });
    connect();
    deploy("p", count, WAIT);
    assertEquals(0, variables(start("p")).get("n"));
    for (int n = 1; n < 4; n++) {
      var variables = variables(start("p", "n", n, "gone", 1));
      assertEquals(
          List.of(n + 1, "true null"), List.of(variables.get("n"), variables.get("sight")));
    }
  }

  @Test
  void aTransientVariableCanHoldAnything() {
    Object unstorable = new Object();
    var variables =
        run(
            Map.of(),
            step("a", it -> it.setTransientVariable("thing", unstorable)),
            step("b", it -> it.setVariable("same", it.getVariable("thing") == unstorable)));
    assertEquals(true, variables.get("same"));
    assertFalse(variables.containsKey("thing"));
  }

  @Test
  void aClassOutsideTheNamedPackagesIsNeitherWrittenNorRead() {
    build(Bridge.to(server.url).variablePackages("*"));
    deploy("p", WAIT);
    String instance = start("p", "stranger", new Stranger());
    connect();
    var unread = assertThrows(FlowableException.class, () -> variables(instance));
    assertTrue(unread.getMessage().contains("variablePackages"), unread.getMessage());
    assertFalse(Stranger.wasRead);
    assertThrows(FlowableException.class, () -> start("p", "stranger", List.of(new Stranger())));
  }

  @Test
  void anOrdinaryClientCannotMakeAJavaObject() {
    String look = step("look", it -> it.setVariable("isMap", it.getVariable("v") instanceof Map));
    connect();
    deploy("p", look, WAIT);
    Object encoded = bridge.values().encode(new Order(1));
    var body = Json.object("process", "p", "variables", Json.object("v", encoded));
    var reply = Json.map(Json.parse(server.post("/instances", body).body()));
    assertEquals(true, variables((String) reply.get("instance")).get("isMap"));
  }
}
