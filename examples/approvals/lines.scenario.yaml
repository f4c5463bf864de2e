name: a rejection follows the model's own lines
deploy: [lines.bpmn]
directory: company.yaml
steps:
  - {start: lines, as: employee}
  - {approve: review, as: accountant1}
  - {cancelRequest: lines, as: employee, expect: {fails: not-allowed}}
  - reject: review
    as: accountant2
    expect:
      variables: {pass: false}
      tasks: [{node: amend, assignee: employee}]
---
name: seats change hands
deploy: [lines.bpmn]
directory: company.yaml
steps:
  - {start: lines, as: employee}
  - {transfer: review, as: accountant1, to: lead}
  - {delegateSeat: review, as: lead, to: deputy}
  - {resolveSeat: review, as: deputy, comment: looks right}
  - {addSign: review, as: lead, users: [auditor], position: parallel}
  - {removeSign: review, as: lead, assignee: auditor}
  - {proxy: cashier, as: accountant2, openTasks: true, expect: {users: {cashier: {toDo: [review]}}}}
  - {endProxy: cashier, as: accountant2, expect: {users: {cashier: {toDo: [], offers: []}}}}
  - {handOver: accountant3, as: admin, to: manager, comment: has left}
  - {copy: lines, as: employee, users: [hr], expect: {users: {hr: {unread: [lines]}}}}
  - {read: lines, as: hr, expect: {users: {hr: {copied: [lines], unread: []}}}}
  - {urge: lines, as: employee}
  - {abstain: review, as: manager}
  - {approve: review, as: lead}
  - approve: review
    as: accountant2
    expect:
      outcome: approved
      users:
        employee: {started: [lines]}
        lead: {done: [review]}
      timeline:
        - {what: started, by: employee}
        - {what: transferred, people: [lead]}
        - {what: delegated, people: [deputy]}
        - {what: resolved, comment: looks right}
        - {what: added, people: [auditor], manner: parallel}
        - {what: removed}
        - {what: transferred, by: admin, for: accountant3}
        - {what: copied}
        - {what: read, by: hr}
        - {what: urged}
        - {what: abstained}
        - {what: approved, by: lead}
        - {what: approved, by: accountant2}
---
name: the starter takes a request back, and an administrator finds it people
deploy: [lines.bpmn]
directory: {users: [{id: admin, administrator: true}]}
steps:
  - {start: lines, as: employee, expect: {incidents: [review]}}
  - {assignSeats: review, as: admin, users: [lead], comment: finance is empty, expect: {incidents: []}}
  - {recall: lines, as: employee, expect: {tasks: [{node: start, assignee: employee}]}}
  - directory: company.yaml
  - {resubmit: start, as: employee, expect: {users: {accountant1: {toDo: [review]}}}}
  - {cancelRequest: lines, as: employee, expect: {outcome: cancelled}}
