title: What are Luck and allies worth in a free-for-all?
model: texarkana/free-for-all
trials: 50000

# A hard fight with revolvers. What a point of Luck avoids (one hit) and what an ally adds (1) are our guesses.
set:
  difficulty: 2
  luck: 1

variants:
  alone with 1 Luck: {}
  one more Luck: { luck: 2 }
  two more Luck: { luck: 3 }
  one ally: { allies: 1 }
  two allies: { allies: 2 }
  three allies: { allies: 3 }

report: [player_wins, grit_lost]
