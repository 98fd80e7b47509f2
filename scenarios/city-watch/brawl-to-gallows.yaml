title: What does resisting arrest cost a tavern brawler?
model: city-watch/case
trials: 10000

# Brawling is worth 1 to 12 days in jail. Resisting brings a graver charge: see charge_for.
set:
  crime: brawling
  suspects: { count: 3, level: 3, hp: 18 }

variants:
  go quietly: { tactic: submit }
  run: { tactic: run, suspects.weapon: fist }
  fight with fists: { suspects.weapon: fist }
  draw swords: { suspects.weapon: long-sword }

report: [days, died, punished]
