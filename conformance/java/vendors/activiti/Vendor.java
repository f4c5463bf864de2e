package office;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.activiti.engine.ProcessEngine;
import org.activiti.engine.RuntimeService;
import org.activiti.engine.delegate.DelegateExecution;
import org.activiti.engine.delegate.event.ActivitiEntityEvent;
import org.activiti.engine.delegate.event.ActivitiEvent;
import org.activiti.engine.delegate.event.ActivitiEventListener;
import org.activiti.engine.form.FormData;
import org.activiti.engine.impl.identity.Authentication;
import org.activiti.engine.runtime.ExecutionQuery;
import org.activiti.engine.task.Task;
import org.activiti.spring.SpringProcessEngineConfiguration;
import org.activiti.spring.boot.ProcessEngineConfigurationConfigurer;
import org.springframework.stereotype.Component;

/** The parts of the application that are written in Activiti's own way. */
@Component
public class Vendor implements ProcessEngineConfigurationConfigurer {
  @Override
  public void configure(SpringProcessEngineConfiguration configuration) {
    configuration.setTypedEventListeners(
        Collections.singletonMap("TASK_COMPLETED", Collections.singletonList(new Completions())));
  }

  public static String user(ProcessEngine engine) {
    return Authentication.getAuthenticatedUserId();
  }

  public static void trigger(
      ProcessEngine engine, String execution, Map<String, Object> variables) {
    engine.getRuntimeService().signal(execution, variables);
  }

  public static void message(
      ProcessEngine engine, String name, String instance, Map<String, Object> variables) {
    ExecutionQuery waiting =
        engine.getRuntimeService().createExecutionQuery().processInstanceId(instance);
    String execution = waiting.messageEventSubscriptionName(name).singleResult().getId();
    engine.getRuntimeService().messageEventReceived(name, execution, variables);
  }

  public static String currentName(DelegateExecution execution) {
    return execution
        .getEngineServices()
        .getRepositoryService()
        .getBpmnModel(execution.getProcessDefinitionId())
        .getMainProcess()
        .getFlowElement(execution.getCurrentActivityId())
        .getName();
  }

  /** Activiti 5 has no way to move a token. */
  public static void steer(ProcessEngine engine, String instance, String from, String to) {
    RuntimeService runtime = engine.getRuntimeService();
    runtime.setProcessInstanceName(instance, "新名字");
    runtime.addParticipantUser(instance, "zhao");
    Transcript.say(
        "renamed",
        runtime.createProcessInstanceQuery().involvedUser("zhao").singleResult().getName());
  }

  public static String nameInModel(ProcessEngine engine, String definition, String node) {
    return engine
        .getRepositoryService()
        .getBpmnModel(definition)
        .getMainProcess()
        .getFlowElement(node)
        .getName();
  }

  public static List<String> fields(FormData form) {
    return form.getFormProperties().stream()
        .map(
            it ->
                String.format(
                    "%s %s %s %s %s %s",
                    it.getId(),
                    it.getName(),
                    it.getType().getName(),
                    it.getValue(),
                    it.isRequired(),
                    it.getType().getInformation("values")))
        .collect(Collectors.toList());
  }

  private static class Completions implements ActivitiEventListener {
    @Override
    public void onEvent(ActivitiEvent event) {
      Transcript.say(
          "heard " + event.getType(), ((Task) ((ActivitiEntityEvent) event).getEntity()).getName());
    }

    @Override
    public boolean isFailOnException() {
      return true;
    }
  }
}
