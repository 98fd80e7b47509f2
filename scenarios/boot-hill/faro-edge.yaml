title: How much skill beats the house at faro?
model: boot-hill/faro
trials: 20000

# Twenty honest hands at $5. The house takes ties.
sweep:
  player.skill: { from: 0, to: 18, step: 2 }
  dealer.skill: [0, 10, 15]

report: [net, ahead]
