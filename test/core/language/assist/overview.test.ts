import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { required } from '#core/errors';
import { type OverviewRow, overviewOf, visibleRows } from '#core/language/assist/overview';
import { outlineOf } from '#core/language/edits/outline';
import { parse } from '#test/support/language';

const guard = parse(readFileSync('examples/guard.bt', 'utf8'));
const overview = overviewOf(guard);

const lineOf = ({ depth, name, summaries }: OverviewRow): string =>
  `${'  '.repeat(depth)}${name ? `${name}: ` : ''}${summaries.join(' / ')}`;

const named = (name: string) => required(overview.rows.find((row) => row.name === name));

test('a row is a branch with its name, decorators and arguments, and hides those below it', () => {
  const collapsed = new Set(['Chase', 'Patrol', 'Visit'].map((name) => named(name).task.key));
  expect(visibleRows(overview, collapsed, '').map(lineOf)).toEqual([
    'ReactiveFallback',
    '  Shoot: Cooldown 2s / Attack (AgentLocation NearestEnemyInAttackRange)',
    '  Chase: Sequence',
    '  Search: Sequence',
    '    Known lastSeen',
    '    ForceSuccess / Timeout 5s / Reach lastSeen',
    '    Forget lastSeen',
    '  Patrol: SequenceWithMemory',
    'Visit: Sequence',
  ]);
});

test('a filter shows what matches and the way to it, even within what is collapsed', () => {
  const collapsed = new Set([named('Search').task.key]);
  expect(visibleRows(overview, collapsed, 'reach TIMEOUT').map(lineOf)).toEqual([
    'ReactiveFallback',
    '  Search: Sequence',
    '    ForceSuccess / Timeout 5s / Reach lastSeen',
  ]);
});

test('an argument is shown by the row of its node', () => {
  const site = outlineOf(guard).around(guard.source.text.indexOf('2s'));
  expect(overview.rowOf(site)).toBe(named('Shoot'));
});

test('a time is shown as it is written, wherever it stands', () => {
  const { rows } = overviewOf(parse('(Delay 2min (Sleep (Add 1s 500ms)))'));
  expect(rows.map(lineOf)).toEqual(['Delay 2min / Sleep (Add 1s 500ms)']);
});
