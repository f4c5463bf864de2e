process: leave
serial: "LV{yyyyMMdd}-{000}"
material: [days]
copyAtEnd:
  - role: hr
steps:
  manager:
    approvers:
      - manager: 1
    needsComment: [reject]
  director:
    approvers:
      - post: director
    duplicates: adjacent
