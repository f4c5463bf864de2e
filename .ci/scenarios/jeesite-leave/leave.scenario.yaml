name: a rejection follows the model's lines, and the amended request is approved
deploy: [../../../../shared/corpus/apps/jeesite/leave.bpmn, leave.policy.yaml]
directory: people.yaml
handlers: stub
steps:
  - start: leave
    as: employee
    variables: {days: 5, reason: 探亲}
    expect:
      serial: QJ2026030001
      users: {leader: {toDo: [deptLeaderAudit]}, clerk: {toDo: [], offers: []}}
  - {approve: deptLeaderAudit, as: clerk, expect: {fails: forbidden}}
  - {approve: deptLeaderAudit, as: leader, variables: {days: 1}, expect: {fails: field-forbidden}}
  - {reject: deptLeaderAudit, as: leader, expect: {fails: true}}
  - reject: deptLeaderAudit
    as: leader
    comment: 太长了
    expect:
      variables: {deptLeaderPass: false}
      tasks: [{node: modifyApply, assignee: employee}]
  - approve: modifyApply
    as: employee
    form: {days: "3"}
    expect:
      variables: {days: 3, reApply: true}
      calls: ["${leaveModifyProcessor}"]
  - approve: deptLeaderAudit
    as: leader
    expect:
      users: {clerk: {toDo: [hrAudit], sees: [applyUserId, days, deptLeaderPass, reApply]}}
  - return: hrAudit
    as: clerk
    to: deptLeaderAudit
    expect:
      tasks: [{node: deptLeaderAudit, assignee: leader}]
  - {approve: deptLeaderAudit, as: leader}
  - {approve: hrAudit, as: clerk}
  - complete: reportBack
    as: employee
    form: {daysTaken: "3"}
    expect: {ended: true, outcome: approved, variables: {daysTaken: 3, hrPass: true}}
---
name: the applicant gives up after a rejection
deploy: [../../../../shared/corpus/apps/jeesite/leave.bpmn, leave.policy.yaml]
directory: people.yaml
handlers: stub
steps:
  - {start: leave, as: employee, variables: {days: 5, reason: 探亲}}
  - {approve: deptLeaderAudit, as: leader}
  - {reject: hrAudit, as: clerk, expect: {tasks: [{node: modifyApply}]}}
  - {reject: modifyApply, as: employee, expect: {ended: true, outcome: rejected}}
