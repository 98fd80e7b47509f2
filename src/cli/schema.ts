import { scenarioSchema } from "../report/schema.ts";
import { loadModels } from "../workers/load-models.ts";

export async function schema(load: readonly string[]): Promise<void> {
  process.stdout.write(`${JSON.stringify(scenarioSchema(await loadModels(load)))}\n`);
}
