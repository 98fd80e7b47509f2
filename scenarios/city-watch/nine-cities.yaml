title: Which of the nine cities is the worst to be caught in?
model: city-watch/case
trials: 5000

# Three seasoned fighters, wanted for theft, fight the watch. The outcomes are about the first,
# who hires a barrister as dear as the government's if he is tried.
# The game says how the cities differ, but gives no figures: those are ours.
set:
  crime: theft
  suspects: { count: 3, level: 5, hp: 30 }
  defense.barrister_fee: 400

sweep:
  order: [lawful, neutral, chaotic]
  morals: [good, neutral, evil]

against: { order: neutral, morals: neutral }

report: [punished, died]
