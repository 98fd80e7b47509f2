#!/usr/bin/env node
// Most of a short command's time goes on loading modules, so it runs from a bundle: see scripts/bundle.ts.
const words = process.argv.slice(2);
// To yargs, a last word of "help" is --help. An @ may be a password in the wrong place.
const isPlainOdds = words[0] === "odds" && !words.some((word) => /^-|^help$|@/.test(word));
// A loaded model imports the library, and must share its classes with the command.
const loads = words.some((word) => word.startsWith("--load"));

if (isPlainOdds) await (await import("./precompiled.ts")).plainOdds(words.slice(1));
else await import(loads ? "./commands.js" : "../bundle/commands.js");
