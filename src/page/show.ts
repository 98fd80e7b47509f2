import type { Page } from "../report/page.ts";
import type { SweepPoint } from "../study/results.ts";
import { element } from "./element.ts";

/** A bar or point that was clicked: its case, and a formula over outcomes that is true of the trials behind it. */
export interface Pick {
  variant: string;
  sweep: SweepPoint;
  where: string;
}

export interface PageView {
  /** Shows a page in place of the last. What the reader has chosen or scrolled to stays as it is. */
  show(page: Page): void;
}

export function pageView(root: HTMLElement, _onPick?: (pick: Pick) => void): PageView {
  return { show: ({ text }) => root.replaceChildren(element("pre", {}, text)) };
}
