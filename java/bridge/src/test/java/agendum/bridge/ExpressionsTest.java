package agendum.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shop.Order;

class ExpressionsTest extends Rig {
  /** Not serializable. */
  static class Clerk {
    public final String desk = "D4";

    public String getName() {
      return "mei";
    }

    public Clerk boss() {
      return new Clerk() {
        @Override
        public String getName() {
          return "chen";
        }
      };
    }

    public String kind(Object value) {
      return "object";
    }

    public String kind(String value) {
      return "string";
    }

    public String kind(int value) {
      return "int";
    }

    public String kind(BigDecimal value) {
      return "decimal";
    }

    public String kind(Order value) {
      return "order";
    }

    public int seconds(int minutes) {
      return 60 * minutes;
    }

    public String join(String glue, String... parts) {
      return String.join(glue, parts);
    }

    public Set<String> team() {
      return new LinkedHashSet<>(List.of("a", "b"));
    }

    public void charge(Order order, DelegateExecution execution) {
      order.add(7);
      execution.setVariable("at", execution.getCurrentActivityId());
    }

    public JavaDelegate stamp(String text) {
      return execution -> execution.setVariable("stamp", text);
    }

    public void fail() throws IOException {
      throw new IOException("the ledger is closed");
    }
  }

  @BeforeEach
  void hire() {
    beans.put("clerk", new Clerk());
  }

  private static String groovy(String source) {
    return "<scriptTask id='s' scriptFormat='groovy' x:resultVariable='result'><script>%s</script></scriptTask>"
        .formatted(source);
  }

  @Test
  void overloadsAndNestedCallsWork() {
    var variables =
        run(
            Map.of("n", 1, "d", BigDecimal.ONE, "order", new Order(1)),
            compute(
                "kinds",
                "${clerk.join(' ', clerk.kind(n), clerk.kind('a'), clerk.kind(d), clerk.kind(order), clerk.kind(true))}"),
            compute("nested", "${clerk.boss().name}/${clerk.desk}/${clerk.seconds('2')}"),
            "<serviceTask id='d' x:delegateExpression=\"${clerk.stamp('ok')}\"/>");
    assertEquals("int string decimal order object", variables.get("kinds"));
    assertEquals("chen/D4/120", variables.get("nested"));
    assertEquals("ok", variables.get("stamp"));
  }

  @Test
  void beansDecideTimersAndWhoIsAsked() {
    connect();
    var deployed =
        deploy(
            "p",
            """
            <userTask id='t' x:assignee='${one}'><multiInstanceLoopCharacteristics
              x:collection='${clerk.team()}' x:elementVariable='one'/></userTask>""",
            """
            <boundaryEvent id='b' attachedToRef='t'><timerEventDefinition>
              <timeDuration>PT${clerk.seconds(60)}S</timeDuration></timerEventDefinition></boundaryEvent>""");
    assertEquals(List.of(), Json.map(deployed.get("report")).get("unbound"));
    start("p");
    assertEquals(List.of("a", "b"), list("/tasks").stream().map(it -> it.get("assignee")).toList());
    var timer = list("/jobs").get(0);
    Instant created = Instant.parse((String) timer.get("created"));
    assertEquals(created.plus(Duration.ofHours(1)), Instant.parse((String) timer.get("due")));
  }

  @Test
  void objectsHavePropertiesAndKeepWhatExpressionsDoToThem() {
    var variables =
        run(
            Map.of("order", new Order(95), "twin", new Order(95), "rate", 0.5f),
            compute("before", "${order.large or order.stage != 'NEW' or rate > 1}"),
            compute("charge", "${clerk.charge(order, execution)}"),
            compute("pay", "${order.setStage('PAID')}"),
            compute("after", "${order.large and order.stage.settled}"));
    assertEquals(List.of(false, true), List.of(variables.get("before"), variables.get("after")));
    assertEquals(102, ((Order) variables.get("order")).getTotal());
    assertEquals(95, ((Order) variables.get("twin")).getTotal());
    assertEquals("charge", variables.get("at"));
  }

  @Test
  void aScriptThatTheEngineRunsItselfKeepsEveryChangeToAnObject() {
    String source =
        "def o = execution.getVariable('order'); o.add(1); o.add(2); execution.setVariable('order', o)";
    var variables = run(Map.of("order", new Order(0)), groovy(source));
    assertEquals(3, ((Order) variables.get("order")).getTotal());
  }

  @Test
  void groovyUsesTheApplicationsClassesAndBeans() {
    String source =
        """
        import shop.Order
        def made = new Order(count)
        clerk.charge(made, execution)
        old.add(1)
        execution.setVariable('made', made)
        try { absent } catch (MissingPropertyException e) { "${clerk.name}: ${made.total}" }
        """;
    var variables = run(Map.of("count", 3, "old", new Order(1)), groovy(source));
    assertEquals("mei: 10", variables.get("result"));
    assertEquals(10, ((Order) variables.get("made")).getTotal());
    assertEquals(2, ((Order) variables.get("old")).getTotal());
  }

  @Test
  void aBeansExceptionIsTheCauseOfTheVendors() {
    var failure =
        assertThrows(FlowableException.class, () -> run(Map.of(), compute("a", "${clerk.fail()}")));
    assertInstanceOf(IOException.class, failure.getCause());
  }

  @Test
  void aMissingMethodIsNamed() {
    var failure =
        assertThrows(FlowableException.class, () -> run(Map.of(), compute("a", "${clerk.fly(1)}")));
    assertTrue(failure.getMessage().contains("no public method fly"), failure.getMessage());
  }

  @Test
  void whatTheConfigurationBindsComesFirst() throws IOException {
    Files.writeString(
        folder.resolve("c.toml"),
        """
        beans.clerk = { name = "configured" }
        bindings."${a}" = { script = "execution.setVariable('by', 'script')" }
        """);
    server.close();
    server = new Server(folder, "--no-auth", "--config", "c.toml");
    var variables =
        run(Map.of(), step("a", it -> it.setVariable("by", "java")), compute("n", "${clerk.name}"));
    assertEquals(List.of("script", "configured"), List.of(variables.get("by"), variables.get("n")));
  }
}
