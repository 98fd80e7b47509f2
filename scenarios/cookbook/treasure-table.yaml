title: What does a thief's +10 add to a hoard?

params:
  bonus: 0

tables:
  hoard:
    01-50: { find: nothing, gold: 0 }
    51-85: { find: coins, gold: 2d6 * 10 }
    86-97: { find: a gem, gold: "gems[d6]" }
    98-00: { find: a relic, gold: 1000 }
  gems: { 1-3: 50, 4-5: 100, 6: 500 }

script: |
  row = hoard[d100 + bonus]
  outcome gold = row.gold
  outcome find = row.find

variants:
  anyone: {}
  a thief: { bonus: 10 }
