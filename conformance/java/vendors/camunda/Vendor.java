package office;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.DelegateTask;
import org.camunda.bpm.engine.form.FormData;
import org.camunda.bpm.engine.impl.identity.Authentication;
import org.camunda.bpm.model.bpmn.instance.UserTask;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The parts of the application that are written in Camunda's own way. */
@Component
public class Vendor {
  @EventListener
  public void hear(DelegateTask task) {
    if (task.getEventName().equals("complete")) {
      Transcript.say("heard " + task.getEventName(), task.getName());
    }
  }

  public static String user(ProcessEngine engine) {
    Authentication caller = engine.getIdentityService().getCurrentAuthentication();
    return caller == null ? null : caller.getUserId();
  }

  public static void trigger(
      ProcessEngine engine, String execution, Map<String, Object> variables) {
    Transcript.refusal(
        "nobody waits", () -> engine.getRuntimeService().correlateMessage("paid", "O-9"));
    engine.getRuntimeService().signal(execution, variables);
  }

  public static void message(
      ProcessEngine engine, String name, String instance, Map<String, Object> variables) {
    Transcript.say(
        "correlated",
        engine
            .getRuntimeService()
            .createMessageCorrelation(name)
            .processInstanceId(instance)
            .setVariables(variables)
            .correlateWithResult()
            .getResultType());
  }

  public static String currentName(DelegateExecution execution) {
    String definition = execution.getProcessDefinitionId();
    return execution.getBpmnModelElementInstance().getName()
        + " of "
        + execution
            .getProcessEngineServices()
            .getRepositoryService()
            .getProcessDefinition(definition)
            .getKey();
  }

  public static void steer(ProcessEngine engine, String instance, String from, String to) {
    RuntimeService runtime = engine.getRuntimeService();
    runtime
        .createProcessInstanceModification(instance)
        .startBeforeActivity(to)
        .cancelAllForActivity(from)
        .execute();
  }

  public static String nameInModel(ProcessEngine engine, String definition, String node) {
    UserTask task =
        engine.getRepositoryService().getBpmnModelInstance(definition).getModelElementById(node);
    return task.getName();
  }

  public static List<String> fields(FormData form) {
    return form.getFormFields().stream()
        .map(
            it ->
                String.format(
                    "%s %s %s %s %s",
                    it.getId(),
                    it.getLabel(),
                    it.getTypeName(),
                    it.getValue().getValue(),
                    it.getType().getInformation("values")))
        .collect(Collectors.toList());
  }
}
