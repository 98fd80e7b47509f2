title: What do Woe and Will do to a shootout?
model: texarkana/shootout
trials: 50000

# Will is how many cards the player holds. Each Woe chip that the Dealer spends adds 1 to the difficulty.
sweep:
  will: [1, 3, 5, 10]
  woe: [0, 1, 2, 4, 6]

# Each case is compared with the Dealer spending nothing, at the same Will.
against: { woe: 0 }

report: [player_wins, grit_lost]
