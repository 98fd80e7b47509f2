title: Which gun kills more armoured troops?

params:
  gun: rifle
  save: 3

tables:
  guns:
    rifle: { shots: 10, wounds_on: 4, pierce: 0, damage: 1 }
    plasma: { shots: 3, wounds_on: 2, pierce: 3, damage: d3 }

# Shots hit on 3+. Each trooper has 2 wounds, and damage beyond a kill is lost.
script: |
  hits = (guns[gun].shots)d6cs>=3
  wounds = (hits)d6cs>=(guns[gun].wounds_on)
  unsaved = (wounds)d6cs<(save + guns[gun].pierce)
  outcome kills = 0
  taken = 0
  repeat unsaved {
    taken += guns[gun].damage
    if taken >= 2 { kills += 1; taken = 0 }
  }

variants:
  rifle: {}
  plasma: { gun: plasma }

sweep:
  save: [2, 3, 4, 5, 6]
