import { dirname, relative, resolve } from 'node:path';

import { fieldFor, type NumericSetting } from '#core/balance/setting';
import { JsonFile } from '#core/json-file';
import { draftText, type JsonObject, sameJson, withValue } from '#core/worlds/files/editing';
import { FORMAT_VERSION, nameFromFile } from '#core/worlds/files/reading';
import { portableScenario } from '#core/worlds/own/scenario-file';
import type { Scenario } from '#core/worlds/world';

import type { Files } from './files';

/** A scenario as its user has it: in a file, built in, or in the archive. */
export class WrittenScenario {
  readonly fields: JsonObject;
  private readonly text: string | undefined;

  /** `named` is what `scenarioNamed` was given, if that is where the scenario came from. */
  constructor(
    private readonly files: Files,
    private readonly scenario: Scenario,
    private readonly named?: string,
  ) {
    const { world, name, json } = scenario;
    if (world.scenario(name)?.json === json && (named === undefined || world.scenario(named))) {
      this.fields = { version: FORMAT_VERSION, world: world.name, extends: name };
    } else if (named === undefined) {
      this.fields = { version: FORMAT_VERSION, world: world.name, ...portableScenario(json) };
    } else {
      const source = files.read(named, 'scenario');
      [this.fields, this.text] = [new JsonFile(source).value, source.text];
    }
  }

  /**
   * The text of a copy with one setting changed, to be saved as `out` or else in the working folder.
   * It keeps the original's comments and names the same files, but is called after its own.
   */
  changed(setting: NumericSetting, value: number, out?: string): string {
    const field = fieldFor(this.scenario, setting, value);
    const renamed = out !== undefined && 'name' in this.fields && { name: nameFromFile(out) };
    const fields = { ...withValue(this.fields, field.path, field.value), ...renamed };
    const from = dirname(this.files.locate(this.named ?? '.'));
    const to = this.files.locate(dirname(out ?? '.'));
    const moved = (entry: unknown): unknown => {
      if (typeof entry !== 'string' || !/[./\\]/.test(entry)) return entry;
      if (this.text !== undefined && from === to) return entry;
      const path = relative(to, resolve(from, entry.replaceAll('\\', '/'))).replaceAll('\\', '/');
      // A bare word would name a bot.
      return /[./]/.test(path) ? path : `./${path}`;
    };
    // A reader keeps every text as it is written, but for those that name something.
    const full = JSON.parse(this.scenario.json) as JsonObject;
    const placed = Object.entries(fields).map(([key, written]): [string, unknown] => {
      if (key === 'name' || (key !== 'world' && sameJson(written, full[key])))
        return [key, written];
      return [key, Array.isArray(written) ? written.map(moved) : moved(written)];
    });
    return draftText(Object.fromEntries(placed), this.text);
  }
}
