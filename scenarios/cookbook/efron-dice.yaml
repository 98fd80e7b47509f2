title: Is there a best die among Efron's four?

params:
  a: [1, 2, 3, 4, 5, 6]
  b: [1, 2, 3, 4, 5, 6]

# Each player rolls one die, given as its six faces. The higher wins.
script: |
  ours = a[d6]
  theirs = b[d6]
  outcome a_wins = ours > theirs
  outcome b_wins = theirs > ours

matchups:
  entrants:
    red: [0, 0, 4, 4, 4, 4]
    blue: [3, 3, 3, 3, 3, 3]
    green: [2, 2, 2, 2, 6, 6]
    white: [1, 1, 1, 5, 5, 5]
