process: purchase
steps:
  approval:
    approvers: [starterHead]
    timeouts:
      - {after: P1D, working: true, action: remind}
      - {after: P2D, working: true, action: {escalate: {post: director}}}
  order:
    irreversible: true
