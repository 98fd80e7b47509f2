title: Are the weapons worth their points?
model: warband/skirmish
trials: 1000

# Band a, a Hero and six Extras, tries all 49 ways to spend six points. Band b keeps the printed loadout.
# Raise trials to tell the leaders apart. To try a new price, add a line such as
#   set: { weapons.submachine-gun.points: 1 }
audit: yes
