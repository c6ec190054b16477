import type { ReactNode } from 'react';

import type { GroupTest, RepeatGroup } from '#core/analysis/repeats';
import { grouped } from '#core/wording';
import type { Overlay } from '#main/archive/overlay';

import { fitnessText, percentText } from '../../ui/figures';
import { inkAt } from '../../ui/plot';

const SIGNIFICANCE = 0.05;

/** That of its first run, without the seed that a series adds to each. */
export function groupName({ runs }: Overlay, group: RepeatGroup): string {
  const name = runs.find(({ id }) => id === group.runs[0])?.name ?? '';
  return group.runs.length > 1 ? name.replace(/, seed \d+$/, '') : name;
}

/** A preset's own settings go without saying where no other group has them. */
function differencesOf({ groups }: Overlay, { settings }: RepeatGroup): string {
  return Object.entries(settings)
    .filter(([name, value]) => groups.some((other) => (other.settings[name] ?? value) !== value))
    .map(([name, value]) => `${name} ${value}`)
    .join(' · ');
}

function pText(p: number): string {
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}

function verdictOf({ groups }: Overlay, { a, b, wins, adjusted }: GroupTest): string {
  if (adjusted < SIGNIFICANCE) return `Group ${(wins > 0.5 ? a : b) + 1} is better`;
  const [m = 0, n = 0] = [a, b].map((place) => groups[place]?.champions.length);
  // Even champions that do not overlap at all are two of this many equally likely orders.
  const orders = Array.from({ length: m }, (_, k) => (n + k + 1) / (k + 1)).reduce((x, y) => x * y);
  return 2 / orders >= SIGNIFICANCE - 1e-9 ? 'Too few runs to tell' : 'No clear difference';
}

export function Verdicts({ overlay }: { readonly overlay: Overlay }): ReactNode {
  const { groups, tests } = overlay;
  const key = (place: number): ReactNode => (
    <span className="group-key">
      <span className="swatch" style={{ background: `var(--${inkAt(place)})` }} />
      {place + 1}
    </span>
  );
  return (
    <div
      className="pane scroll verdicts figure"
      tabIndex={0}
      role="region"
      aria-label="Champions compared"
    >
      <table>
        <caption>Champions’ fitness on fresh seeds</caption>
        <thead>
          <tr>
            <th scope="col">Group</th>
            <th scope="col">Differs in</th>
            <th scope="col">Champions</th>
            <th scope="col">Median</th>
            <th scope="col">Quartiles</th>
          </tr>
        </thead>
        <tbody>
          {groups.map((group, place) => {
            const { runs, duplicates, champions, quartiles } = group;
            return (
              <tr key={runs[0]}>
                <th scope="row">
                  {key(place)} {groupName(overlay, group)}
                </th>
                <td className="soft">
                  {differencesOf(overlay, group) || '–'}
                  {duplicates.length > 0 && (
                    <p className="faint">
                      Left out for repeating a seed: #{duplicates.join(', #')}
                    </p>
                  )}
                </td>
                <td title={`Runs ${runs.join(', ')}`}>
                  {champions.length}
                  {champions.length < runs.length && ` of ${runs.length} runs`}
                </td>
                <td>{fitnessText(quartiles?.median)}</td>
                <td className="soft">
                  {champions.length > 1
                    ? `${fitnessText(quartiles?.low)} to ${fitnessText(quartiles?.high)}`
                    : '–'}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {tests.length === 0 ? (
        <p className="faint">
          For a rank test, tick finished runs of two settings on one scenario: four or more of each.
        </p>
      ) : (
        <table>
          <caption>Mann–Whitney test, two-sided</caption>
          <thead>
            <tr>
              <th scope="col">Groups</th>
              <th scope="col">Verdict at 5%</th>
              <th
                scope="col"
                title="Of all pairs with a champion from each group, the share that the first wins"
              >
                First wins
              </th>
              <th scope="col">U</th>
              <th scope="col">p</th>
              {tests.length > 1 && <th scope="col">p with Holm’s correction</th>}
            </tr>
          </thead>
          <tbody>
            {tests.map((test) => (
              <tr key={`${test.a} ${test.b}`}>
                <th scope="row">
                  {key(test.a)} <span className="faint">against</span> {key(test.b)}
                </th>
                <td>
                  <span className={test.adjusted < SIGNIFICANCE ? 'badge good' : 'badge'}>
                    {verdictOf(overlay, test)}
                  </span>
                </td>
                <td>{percentText(test.wins)}</td>
                <td>{grouped(test.u)}</td>
                <td>
                  {pText(test.p)}{' '}
                  <span className="faint">{test.exact ? 'exact' : 'approximate'}</span>
                </td>
                {tests.length > 1 && <td>{pText(test.adjusted)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
