# The model declares no form, and branches on variables that its application sets.
process: leave
serial: "QJ{yyyyMM}{0000}"
steps:
  deptLeaderAudit:
    onApprove: {deptLeaderPass: true}
    onReject: {deptLeaderPass: false}
    needsComment: [reject]
    fields:
      days: {access: read, type: long, label: 天数}
      reason: {access: read, label: 事由}
  hrAudit:
    onApprove: {hrPass: true}
    onReject: {hrPass: false}
    fields:
      days: {access: read, type: long, label: 天数}
      reason: hidden
  modifyApply:
    onApprove: {reApply: true}
    onReject: {reApply: false}
    fields:
      days: {type: long, label: 天数}
      reason: {label: 事由}
  reportBack:
    fields:
      daysTaken: {access: required, type: long, label: 实际天数}
