// The sentences that a report leads with.
import { groupBy } from "../language/groups.ts";
import { counted, listOut } from "../language/names.ts";
import type { CaseResult, Difference, OutcomeInfo } from "../study/results.ts";
import { change, type Figure, level, levelAlone, withBounds } from "./figures.ts";
import { type Dimension, figureIn, labelOf, type Track, trackName, unfinishedOf, unitOf, type View } from "./view.ts";

const MOST_SENTENCES = 8;
const MOST_TRENDS = 6;

/** A paragraph for each of the first few reported outcomes. */
export function answers(view: View): string[][] {
  const plain = view.reported.filter(({ kind }) => kind !== "category");
  const leads = (plain.length > 0 ? plain : view.reported).slice(
    0,
    view.results.cases.length === 1 || plain.length <= 3 ? 3 : 2,
  );
  const paragraphs = leads.map((outcome) => {
    const track = leadTrack(view, outcome);
    const sentences = view.sweeps.length > 0 ? acrossSweeps(view, track) : caseByCase(view, track);
    const more = sentences.length - MOST_SENTENCES;
    return more > 1 ? [...sentences.slice(0, MOST_SENTENCES), `…and ${more} more, in the table.`] : sentences;
  });
  const { cases, caveat } = view.results;
  return [...(cases.length === 1 ? [paragraphs.flat()] : paragraphs), ...(caveat ? [[caveat]] : [])].filter(
    (lines) => lines.length > 0,
  );
}

function largest<Item>(items: readonly Item[], size: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>(
    (best, item) => (best === undefined || size(item) > size(best) ? item : best),
    undefined,
  );
}

/** Of a category, the value that moves most, or else the commonest. */
function leadTrack(view: View, outcome: OutcomeInfo): Track {
  if (outcome.kind !== "category") return { outcome };
  const moved = largest(
    view.differences.filter((one) => one.outcome === outcome.name),
    ({ mean }) => Math.abs(mean ?? 0),
  );
  if (moved) return { outcome, value: moved.value };
  return largest(view.tracks(outcome), (track) => figureIn(view.results.cases[0]!, track)?.mean ?? 0) ?? { outcome };
}

function sentence(subject: string, body: string, cases: readonly CaseResult[]): string {
  const worst = largest(cases, ({ unfinished }) => unfinished)!;
  const share = unfinishedOf(worst);
  const caveat = share ? ` (${cases.length > 1 ? "up to " : ""}${level(share, "%")} of trials never finished)` : "";
  const unmodelled = [...new Set(cases.flatMap((one) => one.unmodelled ?? []))];
  const silence = unmodelled.length > 0 ? ` No effect is modelled for ${listOut(unmodelled, "or")}.` : "";
  return `${subject && `${subject}: `}${body}${caveat}.${silence}`;
}

/** "15.0%, down 15.0 points, from 14.7 to 15.3". */
function levelAndChange(view: View, track: Track, difference: Difference): string {
  if (difference.note === "no effect modelled") return "can't be compared";
  const figure = figureIn(view.caseAt(difference), track);
  return `${figure ? `${levelAlone(figure, unitOf(track))}, ` : ""}${change(difference, unitOf(track), view.isExact)}`;
}

function caseByCase(view: View, track: Track): string[] {
  const differences = view.differencesOf(track);
  const compared = differences.map((difference) => {
    const subject =
      labelOf(difference, view.dimensions) + (view.severalBaselines ? ` against ${difference.against}` : "");
    const cases = [view.caseAt(difference), view.baselineOf(difference)];
    return sentence(subject, `${trackName(track)} ${levelAndChange(view, track, difference)}`, cases);
  });
  const spoken = new Set(differences.map((difference) => view.caseAt(difference)));
  const others = view.results.cases
    .filter((one) => !spoken.has(one))
    .map((one) => {
      const figure = figureIn(one, track);
      const subject =
        labelOf(one, view.dimensions) + (differences.length > 0 && !view.severalBaselines ? " (the baseline)" : "");
      const summary = figure && one.outcomes[track.outcome.name];
      const averages = summary?.kind === "number" && summary.min !== summary.max ? " averages" : "";
      const body = figure ? withBounds(figure, unitOf(track)) : "has no figure, as no trial counted";
      const doubt = view.isExact && summary?.unreliable ? " so far, but hasn't settled" : "";
      return sentence(subject, `${trackName(track)}${averages} ${body}${doubt}`, [one]);
    });
  return [...compared, ...others];
}

interface Point {
  at: CaseResult;
  figure: Figure;
}

function acrossSweeps(view: View, track: Track): string[] {
  const along = view.mainSweep()!;
  const others = view.dimensions.filter((one) => one !== along);
  const points = view.results.cases.flatMap((at): Point | [] => {
    const figure = figureIn(at, track);
    return figure ? { at, figure } : [];
  });
  if (points.length === 0) return [`${trackName(track)} has no figures, as no trial counted.`];

  const series = [...groupBy(points, ({ at }) => labelOf(at, others))];
  const moving = series.filter(([, line]) => line.some(({ figure }) => figure.mean !== line[0]!.figure.mean));
  const ofVariants = view.differencesOf(track).filter(({ againstSweep }) => !againstSweep);
  const say = (subject: string, line: Point[], body: string) =>
    sentence(
      subject,
      `${trackName(track)} ${body}`,
      line.map(({ at }) => at),
    );

  const summaries = variantSummaries(view, track, ofVariants);
  if (ofVariants.length === 0 && (moving.length === 0 || moving.length > MOST_TRENDS)) {
    const gaps = points.length < view.results.cases.length ? ", where any trial counted" : "";
    return [say("", points, extremes(view, track, points, view.dimensions) + gaps)];
  }
  if (moving.length > MOST_TRENDS) return [...atTheFarEnd(view, track, points, along), ...summaries];

  const trends = (series.length <= MOST_TRENDS ? series : moving).map(([subject, line]) => {
    const body = along.numeric ? trend(view, track, line, along) : extremes(view, track, line, [along]);
    return { subject, line, body: line.length < along.values.length ? `${body}, where there are figures` : body };
  });
  const told = [...groupBy(trends, ({ body }) => body)].map(([body, alike]) => {
    const varying = others.filter(({ values }) => values.length > 1).map(({ name }) => name);
    const everyOne = alike.length > 1 && alike.length === series.length;
    const subject = everyOne ? `For every ${listOut(varying)}` : alike.map((one) => one.subject).join("; ");
    return say(
      subject,
      alike.flatMap(({ line }) => line),
      body,
    );
  });
  // Against a baseline of nothing, the differences would only repeat the levels.
  const fromNothing = trends.length > 0 && ofVariants.every((row) => figureIn(view.baselineOf(row), track)?.mean === 0);
  return fromNothing ? told : [...told, ...summaries];
}

/** Where there are too many lines to tell, the variants side by side at the sweep's last value. */
function atTheFarEnd(view: View, track: Track, points: readonly Point[], along: Dimension): string[] {
  const last = points.filter(({ at }) => along.of(at) === along.values.at(-1));
  const places = [...groupBy(last, ({ at }) => labelOf(at, view.sweeps))];
  if (!along.numeric || places.length > MOST_TRENDS || last.length > places.length * MOST_TRENDS) return [];
  return places.map(([subject, side]) => {
    const levels = side.map(({ at, figure }) => `${levelAlone(figure, unitOf(track))} (${at.variant})`);
    return sentence(
      subject,
      `${trackName(track)} is ${listOut(levels)}`,
      side.map(({ at }) => at),
    );
  });
}

/** A point's figure, with its change where it is compared against a point of the sweep. */
function valueAt(view: View, track: Track, { at, figure }: Point): string {
  const difference = view.differencesOf(track).find((one) => one.againstSweep && view.caseAt(one) === at);
  return `${levelAlone(figure, unitOf(track))}${difference ? ` (${change(difference, unitOf(track), view.isExact)})` : ""}`;
}

function ends(line: readonly Point[]): [lowest: Point, highest: Point] {
  return [largest(line, ({ figure }) => -figure.mean)!, largest(line, ({ figure }) => figure.mean)!];
}

function extremes(view: View, track: Track, line: readonly Point[], names: readonly Dimension[]): string {
  const [lowest, highest] = ends(line);
  if (lowest.figure.mean === highest.figure.mean) return `is ${withBounds(lowest.figure, unitOf(track))} throughout`;
  const place = (point: Point) => `${valueAt(view, track, point)} at ${labelOf(point.at, names)}`;
  return `ranges from ${place(lowest)} to ${place(highest)}`;
}

function trend(view: View, track: Track, points: readonly Point[], along: Dimension): string {
  const line = points.toSorted((a, b) => Number(along.of(a.at)) - Number(along.of(b.at)));
  const [first, last, [lowest, highest]] = [line[0]!, line.at(-1)!, ends(line)];
  if (lowest.figure.mean === highest.figure.mean) return extremes(view, track, line, [along]);
  const where = ({ at }: Point) => along.text(along.of(at));
  const start = `${valueAt(view, track, first)} at ${labelOf(first.at, [along])}`;

  // A turn is named only where the intervals show it, and it isn't just noise.
  const clearOf = (point: Point, side: 1 | -1) =>
    [first, last].every(({ figure }) => (side < 0 ? point.figure.high < figure.low : point.figure.low > figure.high));
  const turns = line
    .filter((point) => (point === lowest && clearOf(point, -1)) || (point === highest && clearOf(point, 1)))
    .map((point) => `${point === lowest ? "lowest" : "highest"} at ${where(point)}: ${valueAt(view, track, point)}`);
  if (turns.length > 0) return `is ${start}, and ${turns.join(", and ")}`;

  const levelsOff = line[line.findLastIndex(({ figure }) => figure.mean !== last.figure.mean) + 1]!;
  const end = `${valueAt(view, track, levelsOff)} at ${where(levelsOff)}${levelsOff === last ? "" : " and beyond"}`;
  const half = unitOf(track) === "%" && first.figure.high < 0.5 && line.find(({ figure }) => figure.low > 0.5);
  const passing = half && half !== levelsOff ? `, and is over 50% by ${where(half)}` : "";
  const verb = last.figure.low > first.figure.high ? "rises" : last.figure.high < first.figure.low ? "falls" : "goes";
  return `${verb} from ${start} to ${end}${passing}`;
}

function variantSummaries(view: View, track: Track, differences: readonly Difference[]): string[] {
  return [...groupBy(differences, ({ variant, against }) => `${variant} against ${against}`)].map(([subject, rows]) => {
    const verdicts = [...groupBy(rows, ({ verdict }) => verdict)].toSorted(([, a], [, b]) => b.length - a.length);
    const tally = verdicts.map(([verdict, some]) => `${verdict === "same" ? "the same" : verdict} in ${some.length}`);
    const decided = rows.filter(({ verdict }) => verdict === "higher" || verdict === "lower");
    const most = largest(decided, ({ mean }) => Math.abs(mean!));
    const detail = most
      ? `. It differs most at ${labelOf(most, view.sweeps)}: ${levelAndChange(view, track, most)}`
      : "";
    const body = `${trackName(track)} is ${listOut(tally)} of ${counted(rows.length, "case")}${detail}`;
    return sentence(
      subject,
      body,
      rows.flatMap((row) => [view.caseAt(row), view.baselineOf(row)]),
    );
  });
}
