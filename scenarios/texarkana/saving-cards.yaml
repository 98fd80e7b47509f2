title: Does saving good cards pay over an evening?
model: texarkana/evening
trials: 50000

# Three shootouts on one hand. The player keeps back each card for which save_card is true, until the last shootout.
variants:
  best card every time: {}
  saves her last Pistol: { save_card: trump and trumps_held == 1 and shootouts_left > 1 }
  saves high Pistols: { save_card: trump and rank >= 10 and shootouts_left > 1 }
  saves every Pistol: { save_card: trump and shootouts_left > 1 }

report: [wins, wins_last, player_down]
