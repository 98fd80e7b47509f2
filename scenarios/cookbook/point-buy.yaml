title: Is anything in the armoury too cheap?

# The audit sets each of these to what a build buys.
params:
  edge: 0 # +1 damage
  training: 0 # +2 to hit
  armour: 0 # -2 to be hit
  vigour: 0 # +2 hit points
  second_blade: no # another attack each round

script: |
  hero = 10 + 2 * vigour
  ogre = 18
  while hero > 0 and ogre > 0 {
    repeat (if second_blade then 2 else 1) {
      if d20 + 2 * training >= 11 { ogre -= d6 + edge }
    }
    if ogre > 0 and d20 - 2 * armour >= 9 { hero -= d8 }
  }
  outcome win = hero > 0

trials: 20000
audit:
  budget: 6
  prices:
    edge: 2
    training: { price: 1, most: 3 }
    armour: { price: 1, most: 3 }
    vigour: 1
    second_blade: 2
  maximize: win
