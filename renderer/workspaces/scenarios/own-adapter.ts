import { required } from '#core/errors';
import { JsonFile } from '#core/json-file';
import { listed } from '#core/wording';
import {
  differences,
  type FormField,
  type FormGroup,
  NAMING_FIELDS,
  number,
  type ScenarioJson,
  valueAt,
  withValue,
} from '#core/worlds/files/editing';
import { FORMAT_VERSION } from '#core/worlds/files/reading';
import { labelFor } from '#core/worlds/own/columns';
import type { Setting } from '#core/worlds/own/declaration';
import { isNumeric } from '#core/worlds/own/ranges';
import { examineOwnScenario, usualSettingsOf, VERSION_KEY } from '#core/worlds/own/scenario-file';
import { OwnScenario, type OwnWorld } from '#core/worlds/own/world';

import type { SettingsAdapter } from '../../panes/world/view';

const KINDS: Readonly<Record<string, FormField['kind']>> = {
  number: 'number',
  boolean: 'flag',
  string: 'line',
};

function fieldFor(name: string, setting: Setting): FormField {
  const { label = labelFor(name), unit, choices, range } = setting;
  const help = [setting.help, range && `From ${range[0]} to ${range[1]}.`]
    .filter(Boolean)
    .join(' ');
  const kind = choices ? 'choice' : required(KINDS[typeof setting.default]);
  return { path: ['settings', name], label, kind, unit, choices, help: help || undefined };
}

function rangeFieldFor(name: string, setting: Setting): FormField {
  const field = { ...fieldFor(name, setting), path: ['ranges', name] };
  if (isNumeric(setting)) return { ...field, label: `${field.label}: range`, kind: 'range' };
  const choices = typeof setting.default === 'boolean' ? [true, false] : setting.choices;
  const help = choices ? `Any of ${choices.join(', ')}` : 'Texts, with commas between them';
  return { ...field, label: `${field.label}: values`, kind: 'values', choices, help };
}

const RANGES_HELP =
  'A setting that has a range, such as “10 to 20”, is drawn afresh for each episode. ' +
  'Training on that makes trees which suit more than one setting.';

/** Without this, a value that a range overrides would seem to be in force. */
function noteOnDrawn(fields: readonly FormField[], draft: ScenarioJson): string | undefined {
  const drawn = fields.filter(({ path }) => {
    const range = valueAt(draft, path.with(0, 'ranges'));
    return Array.isArray(range) && range.length > 0;
  });
  if (drawn.length === 0) return undefined;
  return `Each episode draws ${listed(drawn.map(({ label }) => label))} from Ranges, below, in place of what is given here.`;
}

/** A user's world has no map. Its form comes from the settings that its vocabulary declares. */
export function ownAdapter(world: OwnWorld): SettingsAdapter {
  const { declaration } = world;
  const { name: base, ...usual } = usualSettingsOf(declaration);
  const settings = Object.entries(declaration.settings);
  const ranges = Object.fromEntries(settings.map(([name]) => [name, []]));
  const defaults = { ...usual, name: '', ranges };
  const fields = settings.map((entry) => fieldFor(...entry));
  const rangeFields = settings.map((entry) => rangeFieldFor(...entry));
  const turns = number('turns', 'Turn limit', 'turns', 'An episode that lasts this long is ended.');
  const groups = (draft: ScenarioJson): FormGroup[] => [
    { title: 'Scenario', fields: [...NAMING_FIELDS, turns] },
    ...(fields.length > 0
      ? [
          { title: world.title, help: noteOnDrawn(fields, draft), fields },
          { title: 'Ranges', help: RANGES_HELP, fields: rangeFields },
        ]
      : []),
  ];
  const tidied = (draft: ScenarioJson): ScenarioJson => {
    const {
      version = FORMAT_VERSION,
      world: path = world.name,
      [VERSION_KEY]: _stored,
      ...rest
    } = draft;
    return { version, world: path, ...differences(defaults, rest) };
  };
  return {
    world,
    extending: () => tidied({}),
    read(source) {
      world.parseScenario(source);
      return new JsonFile(source).value;
    },
    baseName: () => base,
    defaults: () => defaults,
    tidied,
    validate(draft, file) {
      const { settings, faults } = examineOwnScenario(declaration, tidied(draft), file);
      const scenario = settings && new OwnScenario(world, settings);
      return { scenario, faults, warnings: [], doubtful: [] };
    },
    groups,
    withSetting: withValue,
  };
}
