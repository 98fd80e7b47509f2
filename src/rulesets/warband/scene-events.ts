// What a house rule can see and change in a scene.
import { type Actor, type Events, live } from "../../model/events.ts";
import { type Arm, UNARMED } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure } from "./figure.ts";
import type { Game } from "./game.ts";
import { apart, within } from "./ground.ts";
import { SIDES, WINNERS } from "./sides.ts";

const weaponNames = ({ weapons }: SkirmishRules) => [...weapons.keys(), UNARMED];

const WEAPON: Actor<Arm> = {
  name: "weapon",
  row: { table: "weapons", keyOf: ({ name }) => name },
  fields: {
    name: live.text(weaponNames)(`Its row of weapons, or "${UNARMED}"`),
    points: live.whole("What it costs"),
    hands: live.whole("The hands that it takes"),
    firearm: live.flag("Whether it is a gun"),
    dice: live.whole("The attack rolls that it makes"),
    accuracy: live.whole("What it adds to them"),
    closest: live.number("Where its best range starts"),
    best: live.number("Where its best range ends"),
    farthest: live.number("How far it can shoot"),
  },
};

export const FIGURE: Actor<Figure> = {
  name: "figure",
  fields: {
    name: live.text()('Such as "Hero a1"'),
    band: live.text(SIDES)("Its band", { get: ({ side }: Figure) => side }),
    rank: live.text(({ ranks }: SkirmishRules) => [...ranks.keys()])("Its row of ranks", {
      get: ({ rankName }: Figure) => rankName,
    }),
    wounds: live.number("Those that it has left. At 0 or less it is knocked out", {
      changes: true,
      set(one: Figure, wounds: number, { combat }: Game) {
        one.wounds = wounds;
        if (wounds <= 0) combat.someMayFall = true;
      },
    }),
    full_wounds: live.whole("Those that it began with", { get: ({ rank }: Figure) => rank.wounds }),
    skill: live.number("Added to its attack rolls", { changes: true }),
    weapons: live.list({ kind: "text", words: weaponNames })("The names of those that it carries", {
      get: ({ arms }: Figure) => arms.map(({ name }) => name),
    }),
    standing: live.flag("Whether it is still in the fight"),
    in_cover: live.flag("Whether it stands in a piece of terrain", { get: ({ inCover }: Figure) => inCover }),
  },
};

const [figure, weapon] = [live.actor(FIGURE), live.actor(WEAPON)];
const A_FIGURE = { kind: "actor", actor: FIGURE } as const;
const A_NUMBER = { kind: "number" } as const;

export const sceneEvents: Events<Game> = {
  always: {
    turn: live.whole("The turn, from 1", { get: ({ turns }: Game) => turns }),
    figures: live.list(A_FIGURE)("Those of both bands, standing or not"),
  },
  follow: { winner: ["a_wins", "b_wins"] },
  on: {
    turn: {
      about: "As a turn starts, before the roll-off",
      example: "when turn { if turn == 4 { for figure in figures { figure.skill -= 2 } } }",
      sees: {},
    },
    activate: {
      about: "As a figure is activated",
      example: "when activate { if me.wounds < me.full_wounds { actions = 1 } }",
      sees: { me: figure("The figure"), actions: live.whole("The actions that it gets", { changes: true }) },
    },
    attack: {
      about: "For each die of an attack, after the roll and before it is judged",
      example: "when attack { if melee and foe.in_cover { total -= 1 } }",
      sees: {
        me: figure("Who attacks"),
        foe: figure("Its target"),
        weapon: weapon("What it attacks with"),
        distance: live.number("The inches between them"),
        melee: live.flag("Whether it is a blow in a melee, and not a shot"),
        natural: live.number("The die: what attack_roll gave, less the skill and the modifier"),
        total: live.number("What attack_roll gave", { changes: true }),
      },
    },
    wound: {
      about: "For each hit, before it lands",
      example: 'when wound { if foe.rank == "hero" and d6 >= 5 { damage = 0 } }',
      sees: {
        me: figure("Who attacks"),
        foe: figure("Who is hit"),
        weapon: weapon("What it attacks with"),
        damage: live.number("The wounds that it takes. Below 0 it takes none", { changes: true }),
      },
    },
    knockout: {
      about: "As a figure falls. If it is given a wound back, it stays up",
      example: "when knockout { if d6 == 6 { me.wounds = 1 } }",
      sees: { me: figure("Who falls"), foe: figure("Whose attack did it. Outside an attack, the figure itself") },
    },
    morale: {
      about: "After a figure's roll for morale, and before it is judged",
      example: "when morale { if me.in_cover { total += 2 } }",
      sees: { me: figure("The figure"), total: live.number("What morale_roll gave", { changes: true }) },
    },
    turn_end: {
      about: "After a turn's morale tests, and before any objective is scored",
      example: "when turn_end { for figure in figures { if not figure.in_cover and d20 == 1 { hurt(figure, 1) } } }",
      sees: {},
    },
  },
  functions: {
    apart: {
      about: "The inches between two figures",
      takes: { one: A_FIGURE, other: A_FIGURE },
      gives: A_NUMBER,
      run: (_, one: Figure, other: Figure) => apart(one, other),
    },
    within: {
      about: "The other standing figures, of either band, that are this near to one",
      takes: { figure: A_FIGURE, inches: A_NUMBER },
      gives: { kind: "list", item: A_FIGURE },
      run: ({ figures }, one: Figure, inches: number) =>
        figures.filter((other) => other !== one && other.standing && within(one, other, inches)),
    },
    hurt: {
      about: "Takes wounds from a figure, which may knock it out. It is no wound event",
      takes: { figure: A_FIGURE, wounds: A_NUMBER },
      run: ({ combat }, one: Figure, wounds: number) => combat.hurt(one, wounds),
    },
    discard: {
      about: "Takes a weapon from a figure, and out of the game",
      takes: { figure: A_FIGURE, weapon: { kind: "actor", actor: WEAPON } },
      run: ({ handling }, one: Figure, arm: Arm) => handling.discard(one, arm),
    },
  },
};

export const campaignEvents: Events<Game> = {
  ...sceneEvents,
  always: { scene: live.whole("The scene, from 1"), ...sceneEvents.always },
  on: {
    scene: {
      about: "Once both bands are set up for a scene",
      example: 'when scene { for figure in figures { if scene > 1 and figure.rank == "hero" { figure.skill += 1 } } }',
      sees: {},
    },
    ...sceneEvents.on,
    scene_end: {
      about: "When a scene is over, and before any weapon is recovered. A stop makes it the last",
      example: 'when scene_end { if winner == "draw" { winner = "b" } }',
      sees: { winner: live.text(WINNERS)("Who has won it", { changes: true }) },
    },
  },
};
