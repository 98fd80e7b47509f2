title: By which hand is a cheat more likely caught than not?
model: boot-hill/poker
trials: 20000
set: { player.cheat: yes }

sweep:
  player.skill: [10, 15, 18]

solve: { vary: hands, from: 1, to: 10, first: caught >= 50% }

report: [caught]
