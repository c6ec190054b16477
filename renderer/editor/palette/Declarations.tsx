import { Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useRef } from 'react';

import { removeDeclaration, setParam } from '#core/language/edits/declarations';
import type { SourceDeclaration } from '#core/language/program/document';
import { declaredType } from '#core/language/program/program';

import type { Command } from '../../commands/command';
import { CommandButton } from '../../commands/CommandButton';
import { Menu } from '../../commands/Menu';
import type { OpenDocument } from '../../documents/document';
import { documentWithId } from '../../documents/store';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { askToRename, goToDeclaration, NAME_COMMANDS } from '../graph/name-commands';
import { graphBlocked, perform } from '../graph/selection';
import { NodeIcon } from '../NodeIcon';

type Param = Extract<SourceDeclaration, { kind: 'param' }>;

const ADD_VAR = { ...NAME_COMMANDS.addVar, icon: Plus };
const MOST_LISTED = 200;

/**
 * Params stand as they are written, which keeps their author's groups together. Those of several files
 * keep the parser's order, in which an override takes the place of what it overrides.
 */
function inListOrder(declarations: readonly SourceDeclaration[]): SourceDeclaration[] {
  const params = declarations.filter(({ kind }) => kind === 'param');
  const shareFile = params.every(({ source }) => source === params[0]?.source);
  const byName = declarations.toSorted((a, b) => a.name.localeCompare(b.name));
  return [
    ...(shareFile ? params.toSorted((a, b) => a.span.start - b.span.start) : params),
    ...byName.filter(({ kind }) => kind === 'var'),
    ...byName.filter(({ kind }) => kind === 'define'),
  ];
}

/** The file's params, vars and defines, with a slider for each param. */
export function Declarations({ document }: { readonly document: OpenDocument }): ReactNode {
  const declarations = inListOrder(document.shown.declarations).slice(0, MOST_LISTED);
  return (
    <section className="declarations column" aria-label="Declarations">
      <header className="row">
        <h2 className="caption grow">Declarations</h2>
        <CommandButton command={ADD_VAR} />
      </header>
      <ul className="scroll">
        {declarations.map((declaration) => (
          <Entry key={declaration.name} document={document} declaration={declaration} />
        ))}
      </ul>
    </section>
  );
}

function Entry({
  document,
  declaration,
}: {
  readonly document: OpenDocument;
  readonly declaration: SourceDeclaration;
}): ReactNode {
  const { kind, name } = declaration;
  const type = declaredType(declaration);
  const blocked = (): string | undefined => graphBlocked(document);
  const commands: Command[] = [
    { id: 'rename', label: 'Rename…', blocked, run: () => askToRename(document, name) },
    {
      id: 'remove',
      label: 'Remove',
      blocked,
      run: () => perform(document, (parsed) => removeDeclaration(parsed, name)),
    },
  ];
  return (
    <li data-type={type}>
      <div className="row">
        <NodeIcon type={type} name={kind} />
        <button
          type="button"
          className="grow ellipsis"
          title={`Go to the ${kind} ${name}`}
          onClick={() => attempt(() => goToDeclaration(document, name))}
        >
          {name}
        </button>
        {kind === 'param' && (
          <span className="figure">{Number(declaration.value.toPrecision(5))}</span>
        )}
        <Menu groups={[commands]} align="start">
          <Button look="icon" icon={Ellipsis} label={`More for ${name}`} />
        </Menu>
      </div>
      {kind === 'param' && <ParamSlider document={document} param={declaration} />}
    </li>
  );
}

/** Whole numbers for a param that is written in them, unless that leaves too few stops. */
function stepOf({ value, least, greatest }: Param): number {
  const range = greatest - least;
  if ([value, least, greatest].every(Number.isInteger) && range > 2) return 1;
  return 10 ** Math.floor(Math.log10(range / 50 || 1));
}

function ParamSlider({
  document,
  param,
}: {
  readonly document: OpenDocument;
  readonly param: Param;
}): ReactNode {
  const { name, value, least, greatest } = param;
  // However far it slides, one press is one undo step.
  const press = useRef(0);
  const slide = (to: number): void => {
    const current = documentWithId(document.id) ?? document;
    perform(current, (parsed) => setParam(parsed, name, to), `${name} ${press.current}`);
  };
  return (
    <input
      type="range"
      aria-label={name}
      title={graphBlocked(document) ?? `From ${least} to ${greatest}`}
      disabled={graphBlocked(document) !== undefined}
      min={least}
      max={greatest}
      step={stepOf(param)}
      value={value}
      onPointerDown={({ timeStamp }) => (press.current = timeStamp)}
      onKeyDown={({ repeat, timeStamp }) => repeat || (press.current = timeStamp)}
      onChange={({ target }) => attempt(() => slide(target.valueAsNumber))}
    />
  );
}
