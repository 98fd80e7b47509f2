title: Which gun wins a duel?
model: blood-river/duel
trials: 10000

# Two fighters, five yards apart, who differ only in their guns.
matchups:
  seats: [a.gun, b.gun]
  entrants: [colt, derringer, tipping-lawden, volcanic, lefaucheux, harpoon, rifle, shotgun]
