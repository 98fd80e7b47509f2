title: Does the case for a bribe rest on our reading?
model: city-watch/court
method: exact

# A thief has 500 gp to spend on his trial.
variants:
  barrister: { defense.barrister_fee: 500 }
  bribe: { bribe: 500 }

# A judge whose job is at risk favours one side, and the article can be read as meaning either.
sweep:
  judge_at_risk: [no, yes]

report: [convicted]

sensitivity: assumptions
