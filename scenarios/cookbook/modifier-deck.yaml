title: What is it worth to thin a modifier deck?
trials: 50000

decks:
  modifiers:
    copies: { miss: 1, double: 1, -2: 1, -1: 5, 0: 6, 1: 5, 2: 1 }

# Each attack of 3 turns a card. A miss or a double has the whole deck reshuffled.
script: |
  outcome damage = 0
  repeat 10 {
    card = draw(modifiers)
    if card == "miss" or card == "double" {
      if card == "double" { damage += 6 }
      shuffle(modifiers)
    } else {
      damage += 3 + card
    }
  }

variants:
  whole deck: {}
  two -1s out: { modifiers.copies.-1: 3 }
  four 0s out: { modifiers.copies.0: 2 }
