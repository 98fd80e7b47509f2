title: Should the party gang up on one monster?
trials: 10000

params:
  fighters:
    - { side: party, hp: 12, die: 8 }
    - { side: party, hp: 8, die: 6 }
    - { side: monsters, hp: 7, die: 6 }
    - { side: monsters, hp: 7, die: 6 }
    - { side: monsters, hp: 7, die: 6 }
  choose: { takes: [foes], formula: pick(foes) }

script: |
  def standing(all, side) {
    return [{ place: i, hp: all[i].hp } for i in 1..len(all) if all[i].side == side and all[i].hp > 0]
  }
  all = shuffled(fighters) # the order of initiative
  while len(standing(all, "party")) > 0 and len(standing(all, "monsters")) > 0 {
    for one in all {
      foes = standing(all, if one.side == "party" then "monsters" else "party")
      if one.hp > 0 and len(foes) > 0 and d20 >= (if one.side == "party" then 7 else 12) {
        target = if one.side == "party" then choose(foes) else pick(foes)
        all[target.place].hp -= d(one.die)
        say "One of the {one.side} hits, and leaves a foe on {all[target.place].hp}."
      }
    }
  }
  outcome party_wins = len(standing(all, "party")) > 0

variants:
  any monster: {}
  the weakest: { choose: 'sorted(foes, "hp")[1]' }
