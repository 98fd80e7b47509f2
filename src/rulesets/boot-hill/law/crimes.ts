/** From the least serious to the most. */
export const CLASSES = ["misdemeanor", "minor-felony", "major-felony", "hanging-offense"] as const;
export type CrimeClass = (typeof CLASSES)[number];

const OFFENCES: Record<CrimeClass, string[]> = {
  misdemeanor: ["disturbing-the-peace", "concealed-weapon", "assault", "vagrancy", "drunkenness"],
  "minor-felony": ["petty-theft", "trespassing", "bribery", "aggravated-assault", "manslaughter", "fraud"],
  "major-felony": [
    "robbery",
    "rustling",
    "assault-with-a-deadly-weapon",
    "arson",
    "attempted-murder",
    "illegal-whiskey-trade",
  ],
  "hanging-offense": ["murder", "cheating-at-cards", "horse-theft", "gun-running"],
};

/** A class, or an offence that stands for its class. */
export const CRIMES: readonly string[] = [...CLASSES, ...Object.values(OFFENCES).flat()];

export function classOf(crime: string): CrimeClass {
  return CLASSES.find((name) => name === crime || OFFENCES[name].includes(crime))!;
}
