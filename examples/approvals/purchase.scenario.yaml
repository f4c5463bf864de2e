deploy: [purchase.bpmn]
directory: company.yaml
clock: 2026-04-03T02:00:00Z
steps:
  - {start: purchase, as: employee}
  - trigger: reserve
  - advance: P4DT1H
    expect:
      tasks: [{node: approval, assignee: manager}]
  - advance: P1D
    expect:
      tasks: [{node: approval, assignee: director}]
  - {approve: approval, as: director}
  - trigger: order
  - {withdraw: approval, as: director, expect: {fails: not-allowed}}
  - message: delivered
  - {trigger: pay, expect: {outcome: approved}}
