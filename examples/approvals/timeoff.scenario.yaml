deploy: [timeoff.snaker]
directory: company.yaml
steps:
  - start: timeoff
    as: employee
    variables: {days: 5}
    expect: {serial: LV20260302-001}
  - complete: apply
    as: employee
    expect:
      tasks: [{node: manager, assignee: manager}]
  - approve: manager
    as: lead
    expect: {fails: forbidden}
  - approve: manager
    as: manager
    expect:
      tasks: [{node: director, assignee: director}]
  - withdraw: manager
    as: manager
    expect:
      tasks: [{node: manager, assignee: manager}]
  - approve: manager
    as: manager
  - approve: director
    as: director
    comment: 同意
    expect:
      outcome: approved
      users:
        hr: {unread: [timeoff]}
