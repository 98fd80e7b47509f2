title: How often does a gunfight leave nobody standing?
model: blood-river/duel

# Play until this chance is known to a tenth of a point either way.
precision: { winner.both-down: 0.1% }

report: [winner]
