// The page's workers: one that owns the run, and others that play its trials when it is long.
import type { Reply, Request } from "./engine/messages.ts";

type Unnumbered = Request extends infer One ? (One extends Request ? Omit<One, "id"> : never) : never;

/**
 * A worker that hasn't heard a change by now is stuck in something long, and a new one is quicker. On a slow machine
 * it may only be busy, so nothing is lost with it and nothing is said.
 */
const PATIENCE_MS = 1500;
const MOST_PLAYERS = 8;

export class Crew {
  private readonly source = URL.createObjectURL(new Blob([ENGINE_SOURCE], { type: "text/javascript" }));
  private readonly listeners = new Map<number, (reply: Reply) => void>();
  private owner = this.hire();
  private isStarted = false;
  private players: Worker[] = [];
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  /** The last run or stop and all that was asked after it, until the owner has heard it. */
  private unheard: Request[] = [];
  private lastId = 0;
  private runId = 0;

  /** A run or a stop ends whatever was going on before, and nothing more is heard of that. */
  ask(request: Unnumbered, listen: (reply: Reply) => void = () => {}): void {
    const numbered = { ...request, id: ++this.lastId };
    if (request.kind === "run" || request.kind === "stop") {
      this.runId = numbered.id;
      this.listeners.clear();
      this.dismissPlayers();
      this.unheard = [numbered];
      this.watch();
    } else if (this.unheard.length > 0) this.unheard.push(numbered);
    this.listeners.set(numbered.id, listen);
    this.owner.postMessage(numbered, []);
  }

  /** Starting takes as long as it takes. */
  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.isStarted && this.unheard.length > 0) this.watchdog = setTimeout(() => this.replaceOwner(), PATIENCE_MS);
  }

  private hire(): Worker {
    const worker = new Worker(this.source);
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => this.hear(data));
    worker.addEventListener("error", ({ message }) =>
      this.hear({ id: this.runId, kind: "refused", problems: [{ message: `longodds failed: ${message}` }] }),
    );
    return worker;
  }

  private hear(reply: Reply): void {
    if (reply.kind === "heard") {
      this.isStarted = true;
      if (reply.id === this.runId) this.unheard = [];
      this.watch();
    } else if (reply.id === this.runId) {
      if (reply.kind === "wants players") this.hirePlayers();
      else if (reply.kind === "refused" || (reply.kind === "page" && reply.isFinal)) this.dismissPlayers();
    }
    this.listeners.get(reply.id)?.(reply);
  }

  private replaceOwner(): void {
    this.owner.terminate();
    [this.owner, this.isStarted] = [this.hire(), false];
    for (const request of this.unheard) this.owner.postMessage(request, []);
  }

  private hirePlayers(): void {
    const count = Math.min(MOST_PLAYERS, navigator.hardwareConcurrency);
    if (count < 2) return;
    const ports = Array.from({ length: count }, () => {
      const [player, { port1, port2 }] = [this.hire(), new MessageChannel()];
      player.postMessage({ kind: "play", id: 0, ports: [port2] } satisfies Request, [port2]);
      this.players.push(player);
      return port1;
    });
    this.owner.postMessage({ kind: "players", id: 0, ports } satisfies Request, ports);
  }

  private dismissPlayers(): void {
    for (const player of this.players.splice(0)) player.terminate();
  }
}
