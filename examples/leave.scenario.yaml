name: a short leave needs only the manager
deploy: [leave.bpmn]
steps:
  - start: leave
    as: mei
    form: {days: '2', reason: 搬家}
    expect:
      tasks: [{node: managerReview, assignee: null, candidateGroups: [managers]}]
      variables: {applicant: mei, kind: annual, days: 2}
  - claim: managerReview
    as: chen
    expect:
      tasks: [{node: managerReview, assignee: chen}]
  - complete: managerReview
    as: chen
    form: {approved: 'true'}
    expect: {path: [managerDecision, granted], ended: true}
---
name: more than three days go to the director, who may refuse
deploy: [leave.bpmn]
steps:
  - start: leave
    variables: {days: 4}
  - complete: managerReview
    variables: {approved: true}
    expect:
      tasks: [{node: directorReview, candidateGroups: [directors]}]
      timers: []
  - complete: directorReview
    variables: {confirmed: false}
    expect: {completed: {directorReview: 1, refused: 1}, ended: true}
---
name: a request that waits for two days is flagged, and stays open
deploy: [leave.bpmn]
clock: 2026-03-02T09:00:00Z
steps:
  - start: leave
    variables: {days: 5}
    expect:
      timers: [{node: reminder, due: 2026-03-04T09:00:00Z}]
  - advance: P2D
    expect:
      tasks: [{node: managerReview}]
      timers: []
      variables: {overdue: true}
  - complete: managerReview
    variables: {approved: false}
    expect: {completed: {managerReview: 1, refused: 1}, ended: true}
---
name: the form must say how many days
deploy: [leave.bpmn]
steps:
  - start: leave
    form: {kind: sick}
    expect: {fails: invalid-form, instances: 0}
