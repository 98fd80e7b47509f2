// What scripts/workbench.ts puts into the page as it bundles it.
declare const ENGINE_SOURCE: string;
declare const EXAMPLES: { name: string; ruleset: string; text: string }[];
declare const REPORT_ASSETS: { script: string; style: string };
