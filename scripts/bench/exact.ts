// The duel solved, against the same duel sampled.
import { scripted, TRUTH } from "./duels.ts";
import { line, race, type Runner, times, whole } from "./timing.ts";

function solving(hp: keyof typeof TRUTH): Runner {
  return [
    1e6,
    async () => {
      const chance = await scripted({ method: "exact", set: { hp } });
      if (Math.abs(chance - TRUTH[hp]) > 1e-11) throw new Error(`At ${hp} hit points the chance came to ${chance}.`);
    },
  ];
}

export async function exact(): Promise<void> {
  const [sampling, at20, at40, at100] = await race(7, [
    [1e6, () => scripted({ trials: 2e6 })],
    solving(20),
    solving(40),
    solving(100),
  ]);
  line(
    "solving the duel at 20 hit points",
    `${whole(at20)} ms, against ${whole(sampling)} for 2 million trials`,
    at20 <= sampling,
  );
  // The states grow with the square of the hit points, and the rounds in proportion.
  line("at 40, with 8 times the states and rounds", `${whole(at40)} ms, ${times(at40 / at20)}`, at40 <= 8 * at20);
  line("at 100, with 125 times", `${whole(at100)} ms, ${times(at100 / at20)}`, at100 <= 125 * at20);
}
