// Charts as SVG and PNG. This is slow to load, so it is imported only to write a report.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { create, type Font } from "fontkit";
import type { TopLevelSpec } from "vega-lite";
import { toSvg } from "../report/charts/svg.ts";

const packaged = (path: string) => readFile(createRequire(import.meta.url).resolve(path));

// Without a font of its own, resvg leaves the text out and says nothing.
const [fontBuffers] = await Promise.all([
  Promise.all(["DejaVuSans", "DejaVuSans-Bold"].map((name) => packaged(`dejavu-fonts-ttf/ttf/${name}.ttf`))),
  initWasm(packaged("@resvg/resvg-wasm/index_bg.wasm")),
]);
const [regular, bold] = fontBuffers.map((bytes) => create(bytes) as Font);

function widthOf(text: string, isBold: boolean): number {
  const font = isBold ? bold! : regular!;
  return font.glyphsForString(text).reduce((width, glyph) => width + glyph.advanceWidth, 0) / font.unitsPerEm;
}

/** Twice the SVG's size, so that it is sharp on any screen. */
const ZOOM = 2;

export async function picturesOf(spec: TopLevelSpec): Promise<{ svg: string; png: Uint8Array }> {
  const svg = await toSvg(spec, widthOf);
  const painter = new Resvg(svg, {
    font: { fontBuffers, defaultFontFamily: "DejaVu Sans" },
    fitTo: { mode: "zoom", value: ZOOM },
  });
  const image = painter.render();
  const png = image.asPng();
  image.free();
  painter.free();
  return { svg, png };
}
