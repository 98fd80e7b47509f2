title: Which gunfighting skills are bargains?
model: blood-river/duel
trials: 10000

# Fighter a tries every way to spend two points on skills and hit points. Fighter b has two hit points for his.
set: { b.hp: 22 }
audit: { budget: 2 }
