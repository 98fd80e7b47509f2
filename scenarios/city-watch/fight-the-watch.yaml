title: Should three adventurers fight the watch, or run?
model: city-watch/arrest
trials: 5000

# Three fighters in AC 5 with long swords meet the printed patrol of eight.
# Each gives up when he is down to a quarter of his hit points.
variants:
  run: { tactic: run }
  fight: { tactic: fight }
  fight and go for the magic-user: { tactic: fight, suspects_strike: caster }

# Hit points don't follow from level, so `where` pairs each level with 6 hp a level.
sweep:
  suspects.level: [1, 3, 5, 7]
  suspects.hp: [6, 18, 30, 42]
where: suspects[1].hp == 6 * suspects[1].level

report: [suspects_free, suspects_killed]

charts:
  - { kind: line, outcome: suspects_free, x: suspects.level, by: variant }
  - { kind: line, outcome: suspects_killed, x: suspects.level, by: variant }
