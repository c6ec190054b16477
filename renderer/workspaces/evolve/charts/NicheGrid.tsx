import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import type { NicheLeader } from '#core/evolution/statistics';
import { counted, grouped } from '#core/wording';
import { type Descriptor, measureLabel, type World } from '#core/worlds/world';

import { service } from '../../../connection/service';
import { Outcomes } from '../../../panes/results/ScoreView';
import { TreeActions, TreeText } from '../../../panes/runs/archived-tree';
import { archivedTreeOf } from '../../../state/archived-trees';
import { type RunListing, useRun } from '../../../state/runs';
import { amountText, fitnessText } from '../../../ui/figures';
import type { ChartProps } from './TrendCharts';

/** In percent, how strongly the worst niche and the best are tinted. */
const TINT = { least: 6, greatest: 55 };

interface Axis {
  readonly label: string;
  /** A heading for each band. */
  readonly bands: readonly string[];
}

/** The fewest digits that tell them apart, since a survey may have set them. */
function edgeTexts(edges: readonly number[], digits = 3): string[] {
  const texts = edges.map((edge) =>
    String(Number.isInteger(edge) ? edge : Number(edge.toPrecision(digits))),
  );
  return new Set(texts).size < new Set(edges).size ? edgeTexts(edges, digits + 1) : texts;
}

function axisOf(world: World, { measure, edges }: Descriptor): Axis {
  const texts = edgeTexts(edges);
  return {
    label: measureLabel(world, measure),
    bands: [`<${texts[0]}`, ...texts.map((edge) => `≥${edge}`)],
  };
}

/** The best of each kind of behaviour in one generation, and the tree of the cell that is chosen. */
export function NicheGrid({ run, world, generations, marked }: ChartProps): ReactNode {
  const { niches, generation } = required(generations[marked ?? -1] ?? generations.at(-1));
  // The tree that was clicked stays while the run goes on, so that it can be read.
  const [clicked, setClicked] = useState<Clicked>();
  const isHeld = clicked !== undefined && clicked.marked === marked;
  const shown = isHeld ? clicked : { generation, leader: niches[0] };
  const [across, up] = [axisOf(world, world.descriptors[0]), axisOf(world, world.descriptors[1])];

  const cell = (column: number, row: number): ReactNode => {
    const isHere = (leader?: NicheLeader): boolean =>
      leader?.bands[0] === column && leader.bands[1] === row;
    const leader = niches.find(isHere);
    if (!leader) return null;
    const place = `${across.label} ${across.bands[column]}, ${up.label} ${up.bands[row]}`;
    return (
      <button
        type="button"
        style={{ background: tintOf(leader, niches, run.better) }}
        aria-label={`${place}: fitness ${fitnessText(leader.fitness)}`}
        aria-pressed={isHere(shown.leader)}
        onClick={() => setClicked({ generation, leader, marked })}
      >
        {amountText(leader.fitness)}
      </button>
    );
  };

  return (
    <div className="niches grow">
      <div className="niche-plot column">
        <p className="row">
          <strong className="grow">Best fitness in each niche</strong>
          <span className="faint figure">
            {niches.length} of {across.bands.length * up.bands.length} filled
          </span>
        </p>
        <div className="niche-frame grow">
          <span className="niche-up faint">{up.label}</span>
          <table className="figure" aria-label="Niches">
            <tbody>
              {[...up.bands.entries()].toReversed().map(([row, heading]) => (
                <tr key={row}>
                  <th scope="row">{heading}</th>
                  {[...across.bands.keys()].map((column) => (
                    <td key={column}>{cell(column, row)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <td />
                {[...across.bands.entries()].map(([column, heading]) => (
                  <th key={column} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </tfoot>
          </table>
        </div>
        <span className="niche-across faint">{across.label}</span>
      </div>
      {shown.leader && (
        <NicheTree run={run} world={world} generation={shown.generation} slot={shown.leader.slot} />
      )}
    </div>
  );
}

interface Clicked {
  readonly generation: number;
  readonly leader: NicheLeader;
  /** The generation that was marked on the charts at the time. */
  readonly marked: number | undefined;
}

function tintOf(
  { fitness }: NicheLeader,
  niches: readonly NicheLeader[],
  better: 'lower' | 'higher',
): string {
  const all = niches.map((each) => each.fitness);
  const [least, greatest] = [Math.min(...all), Math.max(...all)];
  const advantage = better === 'lower' ? greatest - fitness : fitness - least;
  const merit = greatest > least ? advantage / (greatest - least) : 1;
  const tint = TINT.least + merit * (TINT.greatest - TINT.least);
  return `color-mix(in srgb, var(--accent) ${tint}%, var(--raised))`;
}

interface NicheTreeProps {
  readonly run: RunListing;
  readonly world: World;
  readonly generation: number;
  readonly slot: number;
}

function NicheTree({ run: listing, world, generation, slot }: NicheTreeProps): ReactNode {
  const { data: run } = useRun(listing);
  const { data: tree, error } = useQuery({
    queryKey: ['niche', listing.id, generation, slot],
    queryFn: () => service.runs.individualAt({ id: listing.id, generation, slot }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section className="niche-tree column" aria-label="Niche's tree">
      {error && <p className="niche-facts danger">{error.message}</p>}
      {tree && (
        <>
          <header className="row figure">
            <strong className="grow ellipsis">Fitness {fitnessText(tree.fitness)}</strong>
            <TreeActions archived={run && archivedTreeOf(run, tree.text, tree)} labels="none" />
          </header>
          <div className="niche-facts figure">
            <p className="faint">
              Generation {grouped(tree.generation)} · {counted(tree.nodes, 'node')} ·{' '}
              {counted(tree.episodes, 'episode')}
            </p>
            <Outcomes world={world} measures={tree.measures} />
          </div>
          <TreeText text={tree.text} vocabulary={world.vocabulary} />
        </>
      )}
    </section>
  );
}
