// A scenario's own hooks, tables and decks, as one case's formulas and script see them.
import type { DiceBox } from "../chance/dice.ts";
import { compile } from "../language/formula.ts";
import { fold } from "../language/names.ts";
import { parse } from "../language/parse.ts";
import { type Cells, Pile, slot, Table } from "../language/runtime.ts";
import type { Constant, Constants, Rule } from "../language/scope.ts";
import { hookRule } from "../language/script/script.ts";
import { nodesIn, written } from "../language/syntax.ts";
import { FLAG, joinAll, NUMBER, recordOf, textOf, type Type } from "../language/types.ts";
import { orderedRows } from "./bind.ts";
import { constantsOf } from "./constants.ts";
import { cardsOf } from "./decks.ts";
import type { Findings } from "./findings.ts";
import type { Model, OwnRules } from "./model.ts";
import { type ParamOf, pathTo, type RowSetting, type Settings } from "./params.ts";

export class OwnConstants implements Constants {
  readonly hooks = new Map<string, Rule>();
  readonly functions: Constants["functions"];
  readonly games: Constants["games"];
  readonly telling: boolean;
  readonly solving: boolean;
  readonly decks: Pile[] = [];
  private readonly pieces = new Map<string, Constant>();
  private readonly plain: Constants;
  private readonly box: DiceBox;
  private readonly findings: Findings;
  /** Cells are compiled last, as they may name any table. */
  private readonly pending: (() => void)[] = [];

  constructor(model: Model, own: OwnRules, settings: Settings, box: DiceBox, findings: Findings) {
    this.plain = constantsOf(model.params, settings);
    this.functions = own.script.functions;
    this.games = own.games;
    this.telling = box.witness !== undefined;
    this.solving = box.solver !== undefined;
    this.box = box;
    this.findings = findings;
    const declared = Object.entries(own.params);
    for (const [name, param] of declared)
      if (param.kind === "hook") this.addHook(name, param, settings[name] as string);
    for (const [name, param] of declared) {
      if (param.kind === "table") this.addTable(name, param, settings[name] as readonly RowSetting[]);
      if (param.kind !== "deck") continue;
      const cards = cardsOf(name, settings[name]!, findings);
      const pile = new Pile(name, cards.value, box);
      this.decks.push(pile);
      this.pieces.set(fold(name), { type: { kind: "deck", card: cards.type }, value: pile });
    }
    for (const work of this.pending) work();
  }

  names(): string[] {
    return [...new Set([...this.plain.names(), ...this.hooks.keys()])];
  }

  get(name: string): Constant | undefined {
    return this.pieces.get(name) ?? this.plain.get(name);
  }

  private addHook(name: string, { takes = [] }: ParamOf<"hook">, formula: string): void {
    if (takes.length === 0 && this.plain.get(fold(name))!.type.kind !== "barred") return;
    const { rule, fault } = hookRule(name, formula, takes);
    this.hooks.set(fold(name), rule);
    if (fault) this.findings.accept(name, formula, { faults: [fault], hints: [], doubts: [] });
  }

  private addTable(name: string, { by, columns }: ParamOf<"table">, rows: readonly RowSetting[]): void {
    const rolled = new Set<string>();
    const cellsOf = ({ key, cells: given }: RowSetting) => {
      const cells: Cells = {};
      for (const [column, { kind }] of Object.entries(columns)) {
        const text = given[column] as string;
        const tree = kind === "hook" ? parse(text).tree : undefined;
        const plain = kind === "hook" ? tree && written(tree) : kind === "flag" ? Number(text) : text;
        cells[slot(column)] = plain ?? 0;
        if (plain !== undefined) continue;
        if (this.mayRoll(tree)) rolled.add(fold(column));
        // A column's rows share their dice, so cases keep their luck whichever row they land on.
        this.pending.push(() => {
          const path = pathTo(pathTo(name, key), column);
          const formula = compile(text, path, { inputs: [], constants: this }, "number");
          if (this.findings.accept(path, text, formula))
            cells[slot(column)] = formula.bind(this.box, pathTo(name, column)) as () => number;
        });
      }
      return cells;
    };
    const table =
      by === "name"
        ? new Map(rows.map((row) => [fold(row.key), cellsOf(row)]))
        : orderedRows(name, rows, (row) => ({ cells: cellsOf(row) }), this.findings);
    const columnType = (column: string, kind: string): Type => {
      if (kind !== "text") return kind === "flag" ? FLAG : NUMBER;
      const inOrder = "at" in table ? table.rows.map(({ cells }) => cells) : [...table.values()];
      return joinAll(inOrder.map((cells) => textOf([cells[slot(column)] as string])));
    };
    const row = recordOf(Object.entries(columns).map(([column, { kind }]) => [fold(column), columnType(column, kind)]));
    const keys = by === "name" ? rows.map(({ key }) => key) : [];
    this.pieces.set(fold(name), {
      type: { kind: "table", by, keys, row, rolled: [...rolled] },
      value: new Table(name, table),
    });
  }

  private mayRoll(tree: unknown): boolean {
    return nodesIn(tree).some(
      (node) =>
        ["dice", "call", "index", "field"].includes(node.kind) ||
        (node.kind === "name" && this.hooks.has(fold(node.name))),
    );
  }
}
