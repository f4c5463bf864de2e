<?xml version="1.0" encoding="UTF-8"?>
<!-- With `initial` in place of a start-state, an instance needs no first signal. -->
<process-definition name="leave" initial="managerReview">
  <description>A manager decides on every request, and a director too on those of more than three days.</description>

  <task-node name="managerReview">
    <task name="Manager's review 经理审批">
      <assignment expression="group(managers)"/>
      <timer name="reminder" duedate="2 days">
        <script>executionContext.setVariable("overdue", true);</script>
      </timer>
    </task>
    <transition to="managerDecision"/>
  </task-node>

  <decision name="managerDecision">
    <transition name="Refused 不同意" to="refused" condition="#{!approved}"/>
    <transition name="Over 3 days 超过三天" to="directorReview" condition="#{days > 3}"/>
    <transition to="granted"/>
  </decision>

  <task-node name="directorReview">
    <task name="Director's review 总监审批">
      <assignment expression="group(directors)"/>
    </task>
    <transition to="directorDecision"/>
  </task-node>

  <decision name="directorDecision">
    <transition name="Approved 同意" to="granted" condition="#{confirmed}"/>
    <transition to="refused"/>
  </decision>

  <end-state name="granted"/>
  <end-state name="refused"/>
</process-definition>
