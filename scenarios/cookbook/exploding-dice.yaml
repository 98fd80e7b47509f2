title: Is a bigger exploding die always better?

params:
  sides: 6
  target: 4

# A die on its top face is rolled again and added. The hero keeps the better of his own die and a spare d6.
script: |
  outcome best = max(d(sides)!, d6!)
  outcome succeeds = best >= target

sweep:
  target: [4, 6, 8]
  sides: [4, 6, 8, 10, 12]

report: [succeeds]
charts:
  - { kind: line, outcome: succeeds, x: sides, by: target }
