import { findNodeAtLocation, type Node } from 'jsonc-parser';

import { PRESETS } from '#core/evolution/problem';
import { RUN_SETTINGS } from '#core/evolution/run-settings';
import type { SearchSetting } from '#core/evolution/search-settings';
import { JsonFile } from '#core/json-file';
import type { Outline } from '#main/service/experiments/outline';

import type { Command } from '../../commands/command';
import { useDraft } from './draft';

/** Its value, and another within its range to start from. */
function levelsOf({ least, greatest, whole }: SearchSetting, value: number): number[] {
  const half = whole ? Math.round(value / 2) : value / 2;
  const others = [half, 2 * value, greatest, least];
  const other = others.find((each) => each !== value && each >= least && each <= greatest);
  return [value, other ?? value].toSorted((a, b) => a - b);
}

/** Adds a field to an object of the draft, on a line of its own after the last. */
function withField(text: string, object: Node, field: string, indent: string): string {
  const last = object.children?.at(-1);
  const end = last ? last.offset + last.length : object.offset + 1;
  const closing = last ? '' : `\n${indent.slice(2)}`;
  return `${text.slice(0, end)}${last ? ',' : ''}\n${indent}${field}${closing}${text.slice(end)}`;
}

function addFactor(key: string, levels: readonly unknown[]): void {
  const { text } = useDraft.getState();
  const { root, value } = new JsonFile({ file: 'experiment', text });
  const named = Object.keys(value).find((each) => each.toLowerCase() === 'factors');
  const factors = named === undefined ? undefined : findNodeAtLocation(root, [named]);
  const field = `"${key}": [${levels.map((level) => JSON.stringify(level)).join(', ')}]`;
  useDraft.setState({
    text:
      factors?.type === 'object'
        ? withField(text, factors, field, '    ')
        : withField(text, root, `"factors": {\n    ${field}\n  }`, '  '),
  });
}

/** A command for each setting that is commonly varied, and then for each of the search's own. */
export function factorCommands({ groups }: Outline): Command[][] {
  const [first] = groups;
  if (!first) return [];
  const { settings, levels: varied } = first;
  const command = (key: string, label: string, levels: readonly unknown[]): Command => ({
    id: `experiment.factor.${key}`,
    label,
    blocked: () => (key in varied ? 'It is a factor already.' : undefined),
    run: () => addFactor(key, levels),
  });
  const { population, team, budget } = settings;
  const common = [
    ['preset', PRESETS.map(({ name }) => name)],
    ['functions', ['all', 'tasks']],
    ['population', [population, 2 * population]],
    ['team', [team, team + 1]],
    ['budget', [budget ?? 50_000, 2 * (budget ?? 50_000)]],
  ] as const;
  const own = PRESETS.find(({ name }) => name === settings.preset)?.searchSettings ?? {};
  return [
    common.map(([key, levels]) => command(key, RUN_SETTINGS[key].label, levels)),
    Object.entries(own).map(([key, setting]) =>
      command(key, setting.label, levelsOf(setting, settings.search[key] ?? setting.initial)),
    ),
  ];
}
