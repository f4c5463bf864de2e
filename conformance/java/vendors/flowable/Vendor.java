package office;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.flowable.common.engine.api.delegate.event.AbstractFlowableEventListener;
import org.flowable.common.engine.api.delegate.event.FlowableEntityEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.common.engine.impl.identity.Authentication;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.form.FormData;
import org.flowable.engine.runtime.ExecutionQuery;
import org.flowable.spring.SpringProcessEngineConfiguration;
import org.flowable.spring.boot.EngineConfigurationConfigurer;
import org.flowable.task.api.Task;
import org.springframework.stereotype.Component;

/** The parts of the application that are written in Flowable's own way. */
@Component
public class Vendor implements EngineConfigurationConfigurer<SpringProcessEngineConfiguration> {
  @Override
  public void configure(SpringProcessEngineConfiguration configuration) {
    // Or else a job of Flowable 6 races with the next signer.
    configuration.setParallelMultiInstanceAsyncLeave(false);
    configuration.setTypedEventListeners(
        Collections.singletonMap("TASK_COMPLETED", Collections.singletonList(new Completions())));
  }

  public static String user(ProcessEngine engine) {
    return Authentication.getAuthenticatedUserId();
  }

  public static void trigger(
      ProcessEngine engine, String execution, Map<String, Object> variables) {
    engine.getRuntimeService().trigger(execution, variables);
  }

  public static void message(
      ProcessEngine engine, String name, String instance, Map<String, Object> variables) {
    ExecutionQuery waiting =
        engine.getRuntimeService().createExecutionQuery().processInstanceId(instance);
    String execution = waiting.messageEventSubscriptionName(name).singleResult().getId();
    engine.getRuntimeService().messageEventReceived(name, execution, variables);
  }

  public static String currentName(DelegateExecution execution) {
    return execution.getCurrentFlowElement().getName();
  }

  public static void steer(ProcessEngine engine, String instance, String from, String to) {
    RuntimeService runtime = engine.getRuntimeService();
    runtime.setProcessInstanceName(instance, "新名字");
    runtime.addParticipantUser(instance, "zhao");
    Transcript.say(
        "renamed",
        runtime.createProcessInstanceQuery().involvedUser("zhao").singleResult().getName());
    runtime
        .createChangeActivityStateBuilder()
        .processInstanceId(instance)
        .moveActivityIdTo(from, to)
        .changeState();
    Transcript.say(
        "left",
        engine
            .getHistoryService()
            .createHistoricTaskInstanceQuery()
            .taskDefinitionKey(from)
            .singleResult()
            .getDeleteReason());
  }

  public static String nameInModel(ProcessEngine engine, String definition, String node) {
    return engine.getRepositoryService().getBpmnModel(definition).getFlowElement(node).getName();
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

  private static class Completions extends AbstractFlowableEventListener {
    @Override
    public void onEvent(FlowableEvent event) {
      Transcript.say(
          "heard " + event.getType(), ((Task) ((FlowableEntityEvent) event).getEntity()).getName());
    }

    @Override
    public boolean isFailOnException() {
      return true;
    }
  }
}
