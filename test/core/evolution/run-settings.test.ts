import { format } from 'prettier';
import { expect, test } from 'vitest';

import { poseProblem } from '#core/evolution/problem';
import {
  RUN_SETTINGS,
  type RunSetting,
  SETTING_KEYS,
  TUNING_DEFAULTS,
  TUNING_SETTINGS,
} from '#core/evolution/run-settings';
import { capitalised, grouped, listed } from '#core/wording';
import { scenarioNamed } from '#test/support/search';

const SETTINGS = SETTING_KEYS.map((key): [string, RunSetting] => [key, RUN_SETTINGS[key]]);

const flagOf = (key: string): string => `\`${RUN_SETTINGS[key].flag.split(' ')[0]}\``;

function rowOf([key, { label, help, usual, range }]: [string, RunSetting]): string {
  const bounds =
    range && range[1] < Number.MAX_SAFE_INTEGER ? ` From ${range.map(grouped).join(' to ')}.` : '';
  const unlessGiven = usual ? ` Default: ${usual}.` : '';
  return `| ${flagOf(key)} | \`${key}\` | ${label} | ${capitalised(help)}.${bounds}${unlessGiven} |`;
}

test('settings.md says what the settings are', async () => {
  const tuningDefaults = Object.entries(TUNING_DEFAULTS).map(
    ([key, value]) => `${flagOf(key)} (${value} by default)`,
  );
  const page = `# A run's settings

Each setting is a flag of \`evolve\`, a key of a [run file](evolution.md#run-files) and a field of the run form. For a list, repeat
the flag; \`--search\` takes \`SETTING=VALUE\`. [Evolution](evolution.md) gives each preset's defaults and its own settings.

| Flag | Key | Field | Meaning |
|---|---|---|---|
${SETTINGS.map(rowOf).join('\n')}

\`tune\` takes ${listed([...TUNING_SETTINGS.map(flagOf), ...tuningDefaults])}.

This page is written from \`core/evolution/run-settings.ts\` by \`npx vitest run run-settings -u\`.
`;
  await expect(await format(page, { parser: 'markdown' })).toMatchFileSnapshot(
    '../../../docs/settings.md',
  );
});

test.each(SETTINGS.filter(([, { range }]) => range))(
  '%s is refused outside its range',
  (key, { range }) => {
    const [least, greatest] = range!;
    for (const value of [least - 1, least + 0.5, greatest + 1]) {
      expect(() => poseProblem(scenarioNamed('basic'), { seed: 1, [key]: value })).toThrow(
        `must be a whole number from ${least} to the limit of ${grouped(greatest)}`,
      );
    }
  },
);
