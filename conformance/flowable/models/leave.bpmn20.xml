<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn" targetNamespace="office">
  <process id="leave" name="Leave 请假" isExecutable="true" flowable:candidateStarterGroups="staff">
    <documentation>Days off</documentation>
    <startEvent id="start" flowable:formKey="apply">
      <extensionElements>
        <flowable:formProperty id="days" name="Days" type="long" required="true"/>
        <flowable:formProperty id="kind" name="Kind" type="enum">
          <flowable:value id="annual" name="Annual"/>
          <flowable:value id="sick" name="Sick"/>
        </flowable:formProperty>
        <flowable:formProperty id="from" name="From" type="date" datePattern="yyyy-MM-dd"/>
      </extensionElements>
    </startEvent>
    <sequenceFlow id="toReview" sourceRef="start" targetRef="review"/>
    <userTask id="review" name="Review" flowable:candidateGroups="hr" flowable:candidateUsers="omar" flowable:category="people" flowable:formKey="review" flowable:priority="60">
      <documentation>Look at the calendar</documentation>
      <extensionElements>
        <flowable:formProperty id="days" name="Days" type="long" writable="false"/>
        <flowable:formProperty id="approved" name="Approved" type="boolean" required="true"/>
      </extensionElements>
    </userTask>
    <sequenceFlow id="toChoice" sourceRef="review" targetRef="choice"/>
    <exclusiveGateway id="choice" default="no"/>
    <sequenceFlow id="yes" name="Approved" sourceRef="choice" targetRef="file">
      <conditionExpression>${approved}</conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="no" sourceRef="choice" targetRef="refused"/>
    <userTask id="file" name="File it" flowable:assignee="mei" flowable:dueDate="2040-01-01T00:00:00Z"/>
    <sequenceFlow id="toEnd" sourceRef="file" targetRef="granted"/>
    <endEvent id="granted"/>
    <endEvent id="refused"/>
  </process>
</definitions>
