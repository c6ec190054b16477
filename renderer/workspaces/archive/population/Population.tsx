import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, Download, Layers, ListFilter, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactNode, useMemo } from 'react';

import type { Bounds, PopulationView } from '#core/analysis/population';
import { counted, grouped } from '#core/wording';
import type { Measure, World } from '#core/worlds/world';

import { runCommand } from '../../../commands/command';
import { exporting } from '../../../commands/exporting';
import { service } from '../../../connection/service';
import { type Generation, type RunListing, useRunWorld } from '../../../state/runs';
import { Button, IconButton } from '../../../ui/Button';
import { DecimalInput } from '../../../ui/Field';
import { Empty, Failure } from '../../../ui/notices';
import { changeView, NO_FILTER, showGeneration } from '../store';
import { type Listing, type Page, pageHolding, useGrouping } from './queries';
import { measuresListedIn, Table } from './Table';
import './population.css';

interface PopulationProps {
  readonly run: RunListing;
  readonly generations: readonly Generation[];
  readonly listing: Listing;
  /** That of the chosen individual, if it is in this generation. */
  readonly slot: number | undefined;
}

export function Population({ run, generations, listing, slot }: PopulationProps): ReactNode {
  const { generation } = listing;
  const { data: page, error } = useQuery(pageHolding(listing, 0));
  const world = useRunWorld(run);
  const progress = useGrouping(listing);
  const last = run.generations - 1;
  const exportRows = exporting(
    'Export these rows as CSV',
    `run-${run.id}-generation-${generation}`,
    (signal) => service.browsing.csv.population(listing, { signal }),
  );
  return (
    <section className="pane population" aria-label="Population">
      <header className="pane-header">
        <h2 className="figure">Generation {grouped(generation)}</h2>
        <IconButton
          icon={ChevronLeft}
          label="Previous generation"
          blocked={generation > 0 ? undefined : 'This is the first.'}
          onClick={() => showGeneration(run.id, generation - 1)}
        />
        <input
          type="range"
          className="grow"
          aria-label="Generation"
          min={0}
          max={last}
          value={generation}
          onChange={({ target }) => showGeneration(run.id, target.valueAsNumber)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next generation"
          blocked={generation < last ? undefined : 'This is the last.'}
          onClick={() => showGeneration(run.id, generation + 1)}
        />
        <IconButton
          icon={Download}
          label={exportRows.label}
          blocked={page?.total ? undefined : 'There are no rows.'}
          onClick={() => runCommand(exportRows)}
        />
      </header>
      <Filters run={run} world={world} generations={generations} view={listing}>
        <output className="population-count faint figure" aria-label="Shown">
          {progress === undefined
            ? page && countOf(page, listing)
            : `Finding equivalents… ${Math.floor(progress * 100)}%`}
        </output>
      </Filters>
      <Failure title="This generation cannot be read" error={error} />
      {page?.total === 0 && (
        <Empty icon={ListFilter} title="No individual passes the filters">
          <Button label="Clear the filters" onClick={() => changeView(run.id, NO_FILTER)} />
        </Empty>
      )}
      {world && page && page.total > 0 && (
        <Table run={run} world={world} listing={listing} total={page.total} slot={slot} />
      )}
    </section>
  );
}

function countOf({ total, matching, size }: Page, listing: Listing): string {
  const individuals =
    matching < size ? `${grouped(matching)} of ${grouped(size)}` : counted(size, 'individual');
  return listing.grouped ? `${individuals} in ${counted(total, 'group')}` : individuals;
}

interface Figure {
  readonly key: string;
  readonly label: string;
  readonly unit?: '%';
}

/** The census counts these beside the functions. */
const LITERALS = ['number', 'condition'];

function figuresOf(measures: readonly Measure[]): Figure[] {
  return [
    { key: 'fitness', label: 'Fitness' },
    { key: 'episodes', label: 'Episodes' },
    { key: 'nodes', label: 'Nodes' },
    ...measures.map(({ key, label, kind }): Figure => ({
      key,
      label,
      unit: kind === 'outcome' ? '%' : undefined,
    })),
  ];
}

/** Rates are kept as fractions and typed as percentages. */
function shown({ unit }: Figure, value: number | undefined): number | undefined {
  return unit && value !== undefined ? Number((value * 100).toPrecision(12)) : value;
}

function boundsText(figure: Figure, bounds: Bounds): string {
  const { label, unit = '' } = figure;
  const [least, greatest] = [shown(figure, bounds.least), shown(figure, bounds.greatest)];
  if (least === undefined) return `${label} ≤ ${greatest}${unit}`;
  return greatest === undefined
    ? `${label} ≥ ${least}${unit}`
    : `${label} ${least} to ${greatest}${unit}`;
}

interface FiltersProps {
  readonly run: RunListing;
  readonly world: World | undefined;
  readonly generations: readonly Generation[];
  readonly view: PopulationView;
  readonly children: ReactNode;
}

function Filters({ run, world, generations, view, children }: FiltersProps): ReactNode {
  const { bounds, uses, grouped, equivalentTo } = view;
  const figures = figuresOf(world ? measuresListedIn(world) : []);
  const names = useMemo(() => {
    const used = new Set(generations.flatMap(({ functions }) => Object.keys(functions)));
    return [...used]
      .filter((name) => !LITERALS.includes(name))
      .toSorted((a, b) => a.localeCompare(b));
  }, [generations]);
  const change = (part: Partial<PopulationView>): void => changeView(run.id, part);
  const bound = (key: string, next: Bounds): void => {
    const { [key]: _before, ...others } = bounds;
    const isOpen = next.least === undefined && next.greatest === undefined;
    change({ bounds: isOpen ? others : { ...others, [key]: next } });
  };
  return (
    <div className="population-tools row">
      <Popover.Root>
        <Popover.Trigger asChild>
          <Button icon={ListFilter} label="Filter" />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="floating bounds"
            aria-label="Filter"
            side="left"
            align="start"
            sideOffset={6}
            collisionPadding={8}
          >
            <span />
            <span className="caption">At least</span>
            <span className="caption">At most</span>
            {figures.map((figure) => (
              <BoundsFields
                key={figure.key}
                figure={figure}
                bounds={bounds[figure.key] ?? {}}
                onChange={(next) => bound(figure.key, next)}
              />
            ))}
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <select
        className="input"
        aria-label="Uses the function"
        value=""
        onChange={({ target }) => change({ uses: [...uses, target.value] })}
      >
        <option value="" disabled>
          Uses…
        </option>
        {names.map((name) => !uses.includes(name) && <option key={name}>{name}</option>)}
      </select>
      <Button
        look="quiet"
        icon={Layers}
        label="Group equivalents"
        hint="One row for all the trees that simplify to the same"
        aria-pressed={grouped}
        onClick={() => change({ grouped: !grouped, equivalentTo: undefined })}
      />
      {figures.map((figure) => {
        const set = bounds[figure.key];
        return (
          set && (
            <Chip
              key={figure.key}
              text={boundsText(figure, set)}
              onRemove={() => bound(figure.key, {})}
            />
          )
        );
      })}
      {uses.map((name) => (
        <Chip
          key={name}
          text={`Uses ${name}`}
          onRemove={() => change({ uses: uses.filter((each) => each !== name) })}
        />
      ))}
      {equivalentTo !== undefined && (
        <Chip
          text={`Equivalent to slot ${equivalentTo}`}
          onRemove={() => change({ equivalentTo: undefined, grouped: true })}
        />
      )}
      {children}
    </div>
  );
}

interface BoundsFieldsProps {
  readonly figure: Figure;
  readonly bounds: Bounds;
  readonly onChange: (bounds: Bounds) => void;
}

function BoundsFields({ figure, bounds, onChange }: BoundsFieldsProps): ReactNode {
  const { label, unit } = figure;
  const isOrdered = (bounds.least ?? -Infinity) <= (bounds.greatest ?? Infinity);
  return (
    <>
      <span className="soft">
        {label}
        {unit && `, ${unit}`}
      </span>
      {(['least', 'greatest'] as const).map((end) => (
        <DecimalInput
          key={end}
          aria-label={`${label} at ${end === 'least' ? end : 'most'}`}
          value={shown(figure, bounds[end])}
          unit={unit ? 'percent' : undefined}
          isInRange={() => isOrdered}
          onChange={(value) => onChange({ ...bounds, [end]: unit && value ? value / 100 : value })}
        />
      ))}
    </>
  );
}

function Chip({
  text,
  onRemove,
}: {
  readonly text: string;
  readonly onRemove: () => void;
}): ReactNode {
  return (
    <button
      type="button"
      className="badge good filter-chip row"
      aria-label={`Remove the filter ${text}`}
      onClick={onRemove}
    >
      {text}
      <X />
    </button>
  );
}
