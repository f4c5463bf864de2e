package agendum.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.variable.Variables;
import org.camunda.bpm.engine.variable.value.IntegerValue;
import org.camunda.bpm.engine.variable.value.ObjectValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shop.Order;

/** The same work, written against each vendor's interfaces. */
class VendorsTest extends Rig {
  @SuppressWarnings("serial")
  static class FLOWABLE
      implements org.flowable.engine.delegate.JavaDelegate,
          org.flowable.engine.delegate.ExecutionListener,
          org.flowable.engine.delegate.TaskListener {
    private org.flowable.common.engine.api.delegate.Expression price;

    @Override
    public void execute(org.flowable.engine.delegate.DelegateExecution execution) {
      execution.setVariable("total", price.getValue(execution));
      if (execution.hasVariable("scarce")) {
        throw new org.flowable.engine.delegate.BpmnError("NO_STOCK", "none left");
      }
    }

    @Override
    public void notify(org.flowable.engine.delegate.DelegateExecution execution) {
      execution.setVariable(execution.getEventName(), execution.getProcessInstanceBusinessKey());
    }

    @Override
    public void notify(org.flowable.task.service.delegate.DelegateTask task) {
      task.setAssignee("陈");
      task.addCandidateGroup("hr");
      task.setVariable("group", task.getCandidates().iterator().next().getGroupId());
    }
  }

  @SuppressWarnings("serial")
  static class ACTIVITI
      implements org.activiti.engine.delegate.JavaDelegate,
          org.activiti.engine.delegate.ExecutionListener,
          org.activiti.engine.delegate.TaskListener {
    private org.activiti.engine.delegate.Expression price;

    @Override
    public void execute(org.activiti.engine.delegate.DelegateExecution execution) {
      execution.setVariable("total", price.getValue(execution));
      if (execution.hasVariable("scarce")) {
        throw new org.activiti.engine.delegate.BpmnError("NO_STOCK", "none left");
      }
    }

    @Override
    public void notify(org.activiti.engine.delegate.DelegateExecution execution) {
      var instance = (org.activiti.engine.runtime.ProcessInstance) execution;
      execution.setVariable(execution.getEventName(), instance.getBusinessKey());
    }

    @Override
    public void notify(org.activiti.engine.delegate.DelegateTask task) {
      task.setAssignee("陈");
      task.addCandidateGroup("hr");
      task.getExecution().setVariable("group", task.getCandidates().iterator().next().getGroupId());
    }
  }

  static class CAMUNDA
      implements org.camunda.bpm.engine.delegate.JavaDelegate,
          org.camunda.bpm.engine.delegate.ExecutionListener,
          org.camunda.bpm.engine.delegate.TaskListener {
    private org.camunda.bpm.engine.delegate.Expression given;

    public void setPrice(org.camunda.bpm.engine.delegate.Expression price) {
      given = price;
    }

    @Override
    public void execute(org.camunda.bpm.engine.delegate.DelegateExecution execution) {
      execution.setVariable("total", given.getValue(execution));
      if (execution.hasVariable("scarce")) {
        throw new org.camunda.bpm.engine.delegate.BpmnError("NO_STOCK", "none left");
      }
    }

    @Override
    public void notify(org.camunda.bpm.engine.delegate.DelegateExecution execution) {
      execution.setVariable(execution.getEventName(), execution.getProcessBusinessKey());
    }

    @Override
    public void notify(org.camunda.bpm.engine.delegate.DelegateTask task) {
      task.setAssignee("陈");
      task.addCandidateGroup("hr");
      task.getExecution().setVariable("group", task.getCandidates().iterator().next().getGroupId());
    }
  }

  private void deployFor(Vendor.Kind kind) {
    build(application().vendor(kind)).start();
    String type = getClass().getName() + "$" + kind;
    deploy(
        "p",
        """
        <serviceTask id='price' x:class='%s'><extensionElements>
          <x:field name='price' expression='${count * 3}'/>
          <x:executionListener event='end' class='%1$s'/>
        </extensionElements></serviceTask>"""
            .formatted(type),
        "<boundaryEvent id='b' attachedToRef='price'><errorEventDefinition/></boundaryEvent>",
        """
        <userTask id='review'><extensionElements>
          <x:taskListener event='create' class='%s'/>
        </extensionElements></userTask>"""
            .formatted(type));
  }

  @ParameterizedTest
  @EnumSource(Vendor.Kind.class)
  void delegatesAndListenersRunWithTheirFields(Vendor.Kind kind) {
    deployFor(kind);
    for (int count = 1; count <= 2; count++) {
      String instance = start("p", "count", count);
      var variables = variables(instance);
      assertEquals(3L * count, variables.get("total"));
      assertEquals(List.of("K-1", "hr"), List.of(variables.get("end"), variables.get("group")));
      assertEquals("陈", task(instance).get("assignee"));
    }
  }

  @ParameterizedTest
  @EnumSource(Vendor.Kind.class)
  void theModelCatchesABpmnErrorAndKeepsWhatCameBefore(Vendor.Kind kind) {
    deployFor(kind);
    String instance = start("p", "count", 1, "scarce", true);
    assertEquals("caught", task(instance).get("node"));
    assertEquals(3L, variables(instance).get("total"));
  }

  @Test
  void camundasTypedValuesGoBothWays() {
    org.camunda.bpm.engine.delegate.JavaDelegate code =
        execution -> {
          IntegerValue count = execution.getVariableTyped("count");
          execution.setVariable("order", Variables.objectValue(new Order(count.getValue())));
          ObjectValue order = execution.getVariableTyped("order");
          order.getValue(Order.class).add(1);
          execution.setVariable("secret", Variables.stringValue("x", true));
          execution.setVariable("seen", execution.getVariablesTyped().containsKey("count"));
        };
    beans.put("code", code);
    build(application().vendor(Vendor.Kind.CAMUNDA)).start();
    deploy("p", "<serviceTask id='a' x:delegateExpression='${code}'/>", WAIT);
    var variables = variables(start("p", "count", 4));
    assertEquals(5, ((Order) variables.get("order")).getTotal());
    assertEquals(true, variables.get("seen"));
    assertFalse(variables.containsKey("secret"));
  }

  @Test
  void camundaMapsVariablesOfACallThroughADelegate() {
    beans.put(
        "mapping",
        new org.camunda.bpm.engine.delegate.DelegateVariableMapping() {
          @Override
          public void mapInputVariables(
              org.camunda.bpm.engine.delegate.DelegateExecution caller,
              org.camunda.bpm.engine.variable.VariableMap passed) {
            passed.put("given", caller.getVariable("count"));
          }

          @Override
          public void mapOutputVariables(
              org.camunda.bpm.engine.delegate.DelegateExecution caller,
              org.camunda.bpm.engine.delegate.VariableScope called) {
            caller.setVariable("back", called.getVariable("twice"));
          }
        });
    build(application().vendor(Vendor.Kind.CAMUNDA)).start();
    deploy("called", compute("twice", "${given * 2}"));
    deploy(
        "p",
        "<callActivity id='c' calledElement='called' x:variableMappingDelegateExpression='${mapping}'/>",
        WAIT);
    assertEquals(8L, variables(start("p", "count", 4)).get("back"));
  }

  @Test
  void activitisEventListenersHearOfTasks() {
    List<String> heard = new ArrayList<>();
    var listener =
        new org.activiti.engine.delegate.event.ActivitiEventListener() {
          @Override
          public void onEvent(org.activiti.engine.delegate.event.ActivitiEvent event) {
            if (event instanceof org.activiti.engine.delegate.event.ActivitiEntityEvent about
                && about.getEntity() instanceof org.activiti.engine.task.Task task) {
              heard.add(event.getType() + " " + task.getTaskDefinitionKey());
            }
          }

          @Override
          public boolean isFailOnException() {
            return true;
          }
        };
    build(application().vendor(Vendor.Kind.ACTIVITI).eventListener(listener)).start();
    deploy("p", WAIT);
    start("p");
    assertEquals(
        List.of("ENTITY_CREATED wait", "ENTITY_INITIALIZED wait", "TASK_CREATED wait"), heard);
  }

  @Test
  void anUnsupportedMethodNamesItself() {
    var failure =
        assertThrows(
            UnsupportedOperationException.class,
            () -> run(Map.of(), step("a", execution -> execution.setActive(false))));
    assertEquals(
        "Agendum does not support DelegateExecution.setActive(boolean)", failure.getMessage());
  }
}
