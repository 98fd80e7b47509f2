title: Does aiming ever pay?
model: blood-river/duel
trials: 20000

# Fighter a aims before his first shot, and b fires at once. Both have colts.
variants:
  +1 a round: {}
  +1, +3, +6: { aim_bonus: rounds * (rounds + 1) / 2 }

sweep:
  range: [5, 16]
  a.aim_rounds: [0, 1, 2, 3]

against: { a.aim_rounds: 0 }

report: [a_wins]
