title: What does each of a shootout's special rules change?
model: texarkana/free-for-all
trials: 50000

# An ordinary fight with revolvers and one ally. Each variant takes one rule from the shootout, and the last takes all.
set:
  allies: 1

variants:
  free-for-all: {}
  ties hit both: { ties: both-shot }
  double damage: { damage_times: 2 }
  extra Injury: { extra_injuries: 1 }
  no Luck: { luck_allowed: no }
  no help: { allies_help: no }
  one exchange: { fight_on: no }
  shootout:
    with: [ties hit both, double damage, extra Injury, no Luck, no help, one exchange]

report: [player_wins, grit_lost, injuries]
