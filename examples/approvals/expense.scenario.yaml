deploy: [expense.bpmn]
directory: company.yaml
steps:
  - start: expense
    as: employee
    variables: {amount: 8000, account: "6222 0000"}
    expect:
      users:
        manager: {toDo: [manager], sees: [amount]}
  - addSign: manager
    as: manager
    users: [lead]
    position: before
    expect:
      tasks: [{assignee: manager, hold: waiting}, {assignee: lead}]
  - {approve: manager, as: lead}
  - {approve: manager, as: manager}
  - {approve: finance, as: accountant1}
  - {reject: finance, as: accountant2}
  - return: compliance
    as: auditor
    to: starter
    mode: continue
    comment: 请补发票
    expect:
      users:
        employee: {toDo: [claim]}
        accountant3: {toDo: []}
  - resubmit: claim
    as: employee
    attachments: {receipt.txt: "8000.00"}
    expect:
      tasks: [{assignee: accountant3, hold: null}, {assignee: auditor}]
  - {approve: finance, as: accountant3}
  - {approve: compliance, as: auditor}
  - approve: cashier
    as: cashier
    expect: {outcome: approved}
