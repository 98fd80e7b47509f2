title: Which card skills help a dead man beat the Devil?
model: blood-river/cards
trials: 20000

# The game lists these skills but no rolls for them, so the rolls are ours, and so is the Devil's craft.
set:
  devil: yes

variants:
  none: {}
  cheating: { player.skills: [cheating] }
  bluffing: { player.skills: [bluffing] }
  peeking: { player.skills: [peeking] }
  watch like a hawk: { player.skills: [watch-like-a-hawk] }
  poker face: { player.skills: [poker-face] }
  all seven:
    player.skills: [cheating, bluffing, peeking, watch-like-a-hawk, poker-face, sleight-of-hand, deck-stacking]

report: [ahead, net]
