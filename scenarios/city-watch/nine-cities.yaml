title: Which of the nine cities is the worst to be caught in?
model: city-watch/case
trials: 20000

# A lone thief tries to run. If he is tried, he hires a barrister as dear as the government's.
# The game says how the cities differ, but gives no figures: those are ours.
set:
  crime: theft
  suspects: { class: thief, level: 4, hp: 14, ac: 8, dexterity: 17, weapon: dagger }
  tactic: run
  defense.barrister_fee: 400

sweep:
  order: [lawful, neutral, chaotic]
  morals: [good, neutral, evil]

against: { order: neutral, morals: neutral }

report: [punished, died]
