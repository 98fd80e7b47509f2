title: How soon is a card cheat caught?
model: boot-hill/poker
trials: 20000

# The player sits down with three opponents who have no Gambling skill.
variants:
  honest: {}
  always cheats: { player.cheat: yes }
  cheats when behind: { player.cheat: net < 0 }

sweep:
  player.skill: [10, 15, 18]
  hands: [1, 2, 3, 5, 7, 10, 15, 20]

report: [caught, net]

charts:
  - { kind: line, outcome: caught, x: hands, by: player.skill }
  - { kind: line, outcome: net, x: hands, by: variant }
  - { kind: difference, outcome: net, x: hands, by: variant }
