package office.chapters;

import static office.Transcript.say;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import office.Desk;
import office.Ledger;
import org.flowable.engine.FormService;
import org.flowable.engine.HistoryService;
import org.flowable.engine.IdentityService;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RepositoryService;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.TaskService;
import org.flowable.engine.history.HistoricProcessInstance;
import org.flowable.task.api.Task;
import org.springframework.beans.factory.annotation.Autowired;

/** A part of the story. Each goes on from where those before it have left the engine. */
abstract class Chapter implements Runnable {
  @Autowired ProcessEngine engine;
  @Autowired RuntimeService runtime;
  @Autowired TaskService tasks;
  @Autowired HistoryService history;
  @Autowired RepositoryService repository;
  @Autowired IdentityService identity;
  @Autowired FormService forms;
  @Autowired Desk desk;
  @Autowired Ledger ledger;

  static <T> List<String> each(Collection<T> all, Function<T, Object> show) {
    return all.stream().map(it -> String.valueOf(show.apply(it))).collect(Collectors.toList());
  }

  static <T> List<String> sorted(Collection<T> all, Function<T, Object> show) {
    return each(all, show).stream().sorted().collect(Collectors.toList());
  }

  static Map<String, Object> variables(Object... namesAndValues) {
    Map<String, Object> variables = new HashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      variables.put((String) namesAndValues[at], namesAndValues[at + 1]);
    }
    return variables;
  }

  static String typed(Object value) {
    if (value instanceof byte[]) {
      return Arrays.toString((byte[]) value);
    }
    return value == null ? "null" : value + " (" + value.getClass().getSimpleName() + ")";
  }

  static Map<String, String> typed(Map<String, Object> variables) {
    Map<String, String> shown = new TreeMap<>();
    variables.forEach((name, value) -> shown.put(name, typed(value)));
    return shown;
  }

  HistoricProcessInstance instance(String key) {
    return history
        .createHistoricProcessInstanceQuery()
        .processInstanceBusinessKey(key)
        .singleResult();
  }

  String id(String key) {
    return instance(key).getId();
  }

  Task task(String key, String node) {
    return tasks
        .createTaskQuery()
        .processInstanceBusinessKey(key)
        .taskDefinitionKey(node)
        .singleResult();
  }

  void sayWhere(String key) {
    List<Task> open = tasks.createTaskQuery().processInstanceBusinessKey(key).list();
    HistoricProcessInstance instance = instance(key);
    say(
        key,
        sorted(open, it -> it.getTaskDefinitionKey() + "@" + it.getAssignee()),
        instance.getEndTime() == null ? "running" : "ended at " + instance.getEndActivityId());
  }

  void sayPast(String key) {
    String id = id(key);
    say(
        key + " tasks",
        sorted(
            history.createHistoricTaskInstanceQuery().processInstanceId(id).list(),
            it -> it.getTaskDefinitionKey() + "@" + it.getAssignee() + " " + it.getDeleteReason()));
    say(
        key + " comments",
        sorted(
            tasks.getProcessInstanceComments(id),
            it -> it.getUserId() + " " + it.getFullMessage()));
    say(
        key + " variables",
        sorted(
            history.createHistoricVariableInstanceQuery().processInstanceId(id).list().stream()
                .filter(it -> !it.getVariableName().matches("nrOf.*|loopCounter|accountant"))
                .collect(Collectors.toList()),
            it -> it.getVariableName() + "=" + typed(it.getValue())));
  }
}
