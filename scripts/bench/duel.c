// The duel in C, on PCG32 (O'Neill's generator). It prints how many of its trials the hero won.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state = 1;

static uint32_t next(void) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  uint32_t bits = ((state >> 18) ^ state) >> 27, turn = state >> 59;
  return bits >> turn | bits << (-turn & 31);
}

static int roll(int sides) { return 1 + (int)(((uint64_t)next() * sides) >> 32); }

static int attack(int target) { return roll(20) + 4 >= target ? roll(8) + 2 : 0; }

int main(int count, char **words) {
  long trials = count > 1 ? atol(words[1]) : 0, wins = 0;
  for (long trial = 0; trial < trials; trial++) {
    int hero = 20, orc = 20;
    while (hero > 0 && orc > 0) {
      orc -= attack(13);
      if (orc > 0) hero -= attack(13);
    }
    wins += hero > 0;
  }
  printf("%ld\n", wins);
}
