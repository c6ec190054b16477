import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { expect, test } from 'vitest';

// All stylesheets load into one page, so two features that pick one name restyle each other.
test('no class is styled on its own by two features', () => {
  const owners = new Map<string, Set<string>>();
  const sheets = readdirSync('renderer', { recursive: true, encoding: 'utf8' });
  for (const sheet of sheets.filter((name) => name.endsWith('.css'))) {
    const css = readFileSync(join('renderer', sheet), 'utf8');
    for (const [name] of css.matchAll(/^\.[\w-]+(?=,| \{)/gm)) {
      owners.set(name, (owners.get(name) ?? new Set()).add(dirname(sheet)));
    }
  }
  expect(owners.size).toBeGreaterThan(100);
  expect([...owners].filter(([, features]) => features.size > 1)).toEqual([]);
});
