users:
  - {id: employee}
  - {id: leader, groups: [dept]}
  - {id: clerk, groups: [hr]}
