title: Which gunfighting skill is worth its point?
model: blood-river/duel
trials: 50000

# Two fighters with colts, five yards apart. Fighter a spends one point, on a hit point or a skill.
# Sidestep and fanning the hammer cost two, so two hit points are there to match them.
variants:
  a hit point: { a.hp: 21 }
  quickdraw: { a.skills: [quickdraw] }
  steady hands: { a.skills: [steady-hands] }
  steely-eyed: { a.skills: [steely-eyed] }
  grit: { a.skills: [grit] }
  quickload: { a.skills: [quickload] }
  lucky bastard: { a.skills: [lucky-bastard] }
  jump the gun: { a.skills: [jump-the-gun] }
  two guns: { a.skills: [two-guns] }
  two hit points: { a.hp: 22 }
  sidestep: { a.skills: [sidestep] }
  fan the hammer: { a.skills: [fan-the-hammer] }

report: [a_wins, a_dead]
