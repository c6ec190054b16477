import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';

import { hasLiveHole, holdsLock } from '#core/evolution/points';
import { RUN_SETTINGS } from '#core/evolution/run-settings';
import type { Problem } from '#core/evolution/search';
import { seedSlotsIn } from '#core/evolution/seeded-candidates';
import type { SeedTeam } from '#core/evolution/seeding';
import { grouped, listed } from '#core/wording';

import { type FormSeed, KeepTests, SeedUseFields } from '../../../panes/runs/seed';
import { Button, IconButton } from '../../../ui/Button';
import { Checkbox } from '../../../ui/Field';
import { pickSeeds, removeSeed, replaceSeed } from './seeds';

interface SeedListProps {
  readonly seeds: readonly FormSeed[];
  readonly problem: Problem | undefined;
}

export function SeedList({ seeds, problem }: SeedListProps): ReactNode {
  const population = problem?.settings.population ?? 0;
  const places = seedSlotsIn(problem?.seedTeams ?? [], 0, population);
  return (
    <div className="field wide" role="group" aria-label="Seeds">
      <div className="row">
        <h3 className="caption grow">{RUN_SETTINGS.from.label}</h3>
        <Button look="quiet" icon={Plus} label="Add a seed…" action={pickSeeds} />
      </div>
      {seeds.map((seed, file) => {
        const own = places.filter((place) => place.seed.file === file);
        return (
          <div key={seed.id} className="seed" role="group" aria-label={seed.name}>
            <div className="row">
              <strong className="grow ellipsis" title={seed.path ?? seed.name}>
                {seed.name}
              </strong>
              {own.length > 0 && (
                <span className="faint figure" title="Its places in the first generation">
                  {grouped(own.length)} of {grouped(population)}
                </span>
              )}
              <IconButton
                icon={X}
                label={`Remove ${seed.name}`}
                onClick={() => removeSeed(seed.id)}
              />
            </div>
            {seed.parsed.trees.length > 0 && <SeedUseFields seed={seed} onChange={replaceSeed} />}
            <DefinesOffer seed={seed} />
            {seed.use !== 'donor' && (
              <KeepTests tree={seed} onChange={(tests) => replaceSeed({ ...seed, tests })} />
            )}
            {own[0] && <Binding team={own[0].seed} />}
          </div>
        );
      })}
      {seeds.length === 0 && (
        <p className="faint">
          With none, the first generation is random. A seed may have holes for evolution to fill, or
          locks on what it must keep.
        </p>
      )}
    </div>
  );
}

function DefinesOffer({ seed }: { readonly seed: FormSeed }): ReactNode {
  const defines = seed.parsed.declarations.filter(({ kind }) => kind === 'define');
  if (defines.length === 0) return null;
  return (
    <Checkbox
      title={listed(defines.map(({ name }) => name))}
      checked={seed.offerDefines}
      onChange={(isOn) => replaceSeed({ ...seed, offerDefines: isOn })}
    >
      Offer its defines as leaves
    </Checkbox>
  );
}

/** What a seed's holes and locks will do to the run. */
function Binding({ team: { trees, use, share } }: { readonly team: SeedTeam }): ReactNode {
  const duties = [
    ...(trees.some(hasLiveHole) ? ['fills only its holes'] : []),
    ...(trees.some(holdsLock) ? ['keeps what it locks'] : []),
  ];
  if (use === 'donor' || duties.length === 0) return null;
  return (
    <p className="faint">
      Evolution {listed(duties)}.{' '}
      {share === undefined
        ? 'Without a share, it takes the place of every random tree.'
        : 'Trees that do not descend from it are free, and one of those may win.'}
    </p>
  );
}
