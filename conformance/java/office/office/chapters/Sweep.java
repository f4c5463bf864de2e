package office.chapters;

import static office.Getters.attempt;
import static office.Getters.methods;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import office.Getters;
import org.flowable.common.engine.api.query.Query;
import org.flowable.task.api.Task;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * Calls every filter and order of the queries that takes at most one plain argument, and every
 * getter of a result. A filter gets a value that some records have, and one that none has.
 */
public class Sweep extends Chapter {
  private static final String NOT_FILTERS = "asc|desc|or|endOr|delete.*|wait|notify.*|equals";

  /** By patterns for the name of a filter. The first that fits counts. */
  private final Map<String, String> values = new LinkedHashMap<>();

  private String instance;
  private Task task;

  @Override
  public void run() {
    instance = id("M-3");
    task = task("M-3", "compliance");
    String definition = task.getProcessDefinitionId();
    String deployment = repository.getProcessDefinition(definition).getDeploymentId();
    value("processinstanceid", instance).value("taskid", task.getId());
    value("executionid", task.getExecutionId()).value("processdefinitionid", definition);
    value("deploymentid", deployment)
        .value("deploymentname", "Spring%")
        .value("businesskey", "M-3");
    value("processdefinitionkey", "expense").value("processdefinitionname", "报销");
    value("taskdefinitionkey|activityid", "compliance").value("taskname|activityname", "合规");
    value("activitytype", "userTask").value("variable", "risk").value("group", "auditors");
    value("candidate|member", "lin").value("assignee|completedby", "chen").value("", "mei");

    sweep("Task", tasks::createTaskQuery, it -> it.taskId(task.getId()));
    sweep("Instance", runtime::createProcessInstanceQuery, it -> it.processInstanceId(instance));
    sweep(
        "Execution",
        () -> runtime.createExecutionQuery().activityId("compliance"),
        it -> it.processInstanceId(instance));
    sweep(
        "HistoricTask",
        history::createHistoricTaskInstanceQuery,
        it -> it.processInstanceId(instance).taskDefinitionKey("manager"));
    sweep(
        "HistoricInstance",
        history::createHistoricProcessInstanceQuery,
        it -> it.processInstanceBusinessKey("E-1"));
    sweep(
        "Activity",
        () -> history.createHistoricActivityInstanceQuery().activityType("userTask"),
        it -> it.processInstanceId(instance).activityId("manager"));
    sweep(
        "Variable",
        () -> history.createHistoricVariableInstanceQuery().variableName("amount"),
        it -> it.processInstanceId(instance));
    sweep(
        "Definition",
        repository::createProcessDefinitionQuery,
        it -> it.processDefinitionId(definition));
    sweep("Deployment", repository::createDeploymentQuery, it -> it.deploymentId(deployment));
    sweep("User", identity::createUserQuery, it -> it.userId("mei"));
    sweep("Group", identity::createGroupQuery, it -> it.groupId("auditors"));
  }

  private Sweep value(String pattern, String value) {
    values.put("(?i).*(" + pattern + ").*", value);
    return this;
  }

  private <Q extends Query<?, ?>> void sweep(String name, Supplier<Q> fresh, Consumer<Q> toOne) {
    for (Method method : methods(ClassUtils.getAllInterfaces(fresh.get()))) {
      String label = name + "Query." + method.getName();
      Class<?>[] types = method.getParameterTypes();
      if (!Query.class.isAssignableFrom(method.getReturnType())
          || method.getName().matches(NOT_FILTERS)) {
        continue;
      } else if (method.getName().startsWith("order") && types.length == 0) {
        attempt(label, () -> ((Query<?, ?>) method.invoke(fresh.get())).desc().list().size());
      } else if (types.length == 0) {
        attempt(label, () -> ((Query<?, ?>) method.invoke(fresh.get())).count());
      } else if (types.length == 1) {
        for (Object argument : arguments(method.getName(), types[0])) {
          String kind = "(" + types[0].getSimpleName() + ")";
          attempt(label + kind, () -> ((Query<?, ?>) method.invoke(fresh.get(), argument)).count());
        }
      }
    }
    Q one = fresh.get();
    toOne.accept(one);
    Object record = one.singleResult();
    Class<?> promised = ResolvableType.forClass(Query.class, one.getClass()).resolveGeneric(1);
    Getters.sayAll(name, promised, record);
  }

  private List<Object> arguments(String filter, Class<?> type) {
    if (type == Date.class) {
      return Arrays.asList(new Date(0), new Date(2_000_000_000_001L));
    } else if (type == Integer.class) {
      return Arrays.asList(1, 70);
    } else if (type == boolean.class) {
      return Arrays.asList(true, false);
    }
    String had =
        values.entrySet().stream()
            .filter(it -> filter.matches(it.getKey()))
            .findFirst()
            .get()
            .getValue();
    List<Object> arguments = new ArrayList<>();
    for (String text : Arrays.asList(had, "nothing-like-it")) {
      if (type == String.class) {
        arguments.add(text);
      } else if (type == String[].class) {
        arguments.add(new String[] {text});
      } else if (Collection.class.isAssignableFrom(type)) {
        arguments.add(
            type == Set.class ? Collections.singleton(text) : Collections.singletonList(text));
      }
    }
    return arguments;
  }
}
