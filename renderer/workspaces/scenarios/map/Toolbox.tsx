import { Dices, LayoutDashboard, Plus, Route } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { extentOf } from '#core/grid/drawing';
import { generateMaze, generateRooms, WIDEST_PASSAGE } from '#core/grid/generators';
import { capitalised } from '#core/wording';

import { SeedInput } from '../../../panes/pickers/ScenarioSelect';
import { Button, IconButton } from '../../../ui/Button';
import { showTextForm } from '../../../ui/dialogs';
import { InlineCount } from '../../../ui/Field';
import { attempt } from '../../../ui/toasts';
import { edit, setRows, useEditing, withMap } from '../editing';
import { paintInHand, takePaint, takeTool, TOOLS, useTools } from './tools';

const GENERATORS = [
  { label: 'Rooms', icon: LayoutDashboard, generate: generateRooms },
  { label: 'Maze', icon: Route, generate: generateMaze },
] as const;

/** Small enough to note down. */
const ROLLED_SEEDS = 100_000;
const PAINTS_WITH_KEYS = 9;

function onKeyDown({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  const isTaken = target instanceof Element && target.closest('input, textarea, select, .floating');
  if (isTaken || ctrlKey || metaKey || altKey) return;
  const { adapter, draft } = withMap(useEditing.getState());
  const tool = TOOLS.find((each) => each.key === key.toUpperCase());
  if (tool) takeTool(tool);
  else if (/^[1-9]$/.test(key) && Number(key) <= adapter.paints(draft).length)
    takePaint(Number(key) - 1);
}

export function Toolbox(): ReactNode {
  const { adapter, draft } = withMap(useEditing());
  const tools = useTools();
  const paints = adapter.paints(draft);
  const inHand = tools.tool.erases ? undefined : paintInHand(paints, tools.paint);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <section className="pane scroll toolbox" aria-label="Toolbox">
      <div className="toolbar" role="toolbar" aria-label="Tools">
        {TOOLS.map((tool) => (
          <IconButton
            key={tool.key}

            icon={tool.icon}
            label={tool.label}
            keys={tool.key}
            aria-pressed={tool === tools.tool}
            onClick={() => takeTool(tool)}
          />
        ))}
      </div>
      <div role="group" aria-label="Paints">
        <h2 className="caption">Paint</h2>
        {paints.map((paint, index) => (
          <button
            key={paint.symbol}
            type="button"
            className="row paint"
            aria-label={capitalised(paint.name)}
            aria-pressed={paint === inHand}
            onClick={() => takePaint(index)}
          >
            <span className="paint-chip code" style={{ background: `var(--${paint.colour})` }}>
              {paint.lettered && paint.symbol}
            </span>
            <span className="grow ellipsis">{capitalised(paint.name)}</span>
            {index < PAINTS_WITH_KEYS && <kbd>{index + 1}</kbd>}
          </button>
        ))}
        {adapter.withKind !== undefined && (
          <button type="button" className="row paint soft" onClick={() => attempt(askForKind)}>
            <Plus /> New obstacle…
          </button>
        )}
      </div>
      <Generators />
    </section>
  );
}

function askForKind(): Promise<void> {
  return showTextForm({
    title: 'New kind of obstacle',
    fields: { Name: '' },
    confirm: 'Add',
    onSubmit(typed) {
      const { adapter, draft } = withMap(useEditing.getState());
      const next = adapter.withKind?.(draft, typed('Name')) ?? draft;
      edit(next);
      takePaint(adapter.paints(next).findLastIndex(({ name }) => name === typed('Name')));
    },
  });
}

function Generators(): ReactNode {
  const { seed, passage } = useTools();
  const [last, setLast] = useState<(typeof GENERATORS)[number]>(GENERATORS[0]);
  const run = (generator: typeof last, from: number): void => {
    const { adapter, draft, rows } = withMap(useEditing.getState());
    const bare = generator.generate(
      { ...extentOf(rows), seed: from, passage },
      adapter.symbols(draft),
    );
    setRows(adapter.furnished?.(bare, from) ?? bare);
    setLast(generator);
    useTools.setState({ seed: from });
  };
  return (
    <div className="generators" role="group" aria-label="Generate">
      <h2 className="caption">Generate</h2>
      <div className="row">
        {GENERATORS.map((generator) => (
          <Button
            key={generator.label}
            icon={generator.icon}
            label={generator.label}
            hint="Replaces the map, at its present size. Undo brings it back."
            action={() => run(generator, seed)}
          />
        ))}
      </div>
      <div className="row">
        <SeedInput
          value={seed}

          onChange={(value) => useTools.setState({ seed: value })}
        />
        <IconButton
          icon={Dices}
          label="Generate from another seed"
          action={() => run(last, Math.floor(Math.random() * ROLLED_SEEDS))}
        />
      </div>
      <InlineCount
        label="Passage width"
        value={passage}
        least={1}
        greatest={WIDEST_PASSAGE}
        onChange={(value) => useTools.setState({ passage: value })}
      />
    </div>
  );
}
