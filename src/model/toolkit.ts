// What a model of a user's own is declared with. Whatever is listed here is promised to keep working.
import {
  choice,
  dollars,
  flag,
  group,
  hook,
  list,
  nameTable,
  number,
  optional,
  rollTable,
  rowOf,
  share,
  text,
  whole,
} from "./params.ts";

export const param = {
  number,
  whole,
  dollars,
  share,
  flag,
  text,
  choice,
  rowOf,
  hook,
  group,
  list,
  rollTable,
  nameTable,
  optional,
};
