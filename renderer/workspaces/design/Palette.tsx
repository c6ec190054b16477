import { Ellipsis, Plus, Search } from 'lucide-react';
import { memo, type ReactNode, useMemo, useRef, useState } from 'react';

import { InputError, required } from '#core/errors';
import type { SourceDeclaration } from '#core/language/checking/document';
import { type Choice, choiceFits, choicesIn } from '#core/language/edits/choices';
import { removeDeclaration, setParam } from '#core/language/edits/declarations';
import { isList } from '#core/language/edits/outline';
import type { Target } from '#core/language/edits/slots';
import { declaredType } from '#core/language/program/program';

import type { Command } from '../../commands/command';
import { CommandButton, Menu } from '../../commands/controls';
import { askToRename, goToDeclaration, NAME_COMMANDS } from '../../panes/graph/commands/names';
import { beginDrag } from '../../panes/graph/drag';
import { endOf, put } from '../../panes/graph/insert';
import { ChoiceIcon, NodeIcon } from '../../panes/graph/NodeIcon';
import { matching } from '../../panes/graph/SlotPicker';
import type { OpenDocument } from '../../state/documents/document';
import {
  activeDocument,
  documentWithId,
  graphBlocked,
  perform,
  selectedSite,
} from '../../state/documents/store';
import { IconButton } from '../../ui/Button';
import { Checkbox } from '../../ui/Field';
import { Tip } from '../../ui/Tip';
import { attempt } from '../../ui/toasts';
import './palette.css';

const MOST_PER_TYPE = 100;

/** A click fills the selected hole, or adds to the selected list. It never replaces a node. */
function putInSelection(choice: Choice): void {
  const document = activeDocument();
  const site = selectedSite(document);
  let target: Target | undefined;
  if (site?.node.kind === 'hole') target = { kind: 'site', site };
  else if (site && isList(site)) target = endOf(site);
  if (!document || !target)
    throw new InputError(`Drag ${choice.name} onto the graph, or select an empty slot first.`);
  put(document, target, choice);
}

/** It takes a choice's fields rather than the choice, so that an edit does not redraw every entry. */
const Entry = memo(function Entry(choice: Choice): ReactNode {
  return (
    <Tip text={choice.help} side="right">
      <button
        type="button"
        className="row"
        onClick={() => attempt(() => putInSelection(choice))}
        onPointerDown={(event) => beginDrag(required(activeDocument()), { choice }, event)}
      >
        <ChoiceIcon choice={choice} />
        <span className="ellipsis">{choice.name}</span>
      </button>
    </Tip>
  );
});

export function Palette({ document }: { readonly document: OpenDocument }): ReactNode {
  const [typed, setTyped] = useState('');
  const { shown } = document;
  const site = selectedSite(document);
  const slot = site?.node.kind === 'hole' ? site.slot : undefined;
  const all = useMemo(() => choicesIn(shown), [shown]);
  const [showingAll, setShowingAll] = useState(false);
  const found = matching(all, typed);
  const choices = found.filter((choice) => !slot || showingAll || choiceFits(choice, slot));

  return (
    <section className="pane" aria-label="Palette">
      <label className="palette-search row">
        <Search className="faint" />
        <input
          className="grow"
          aria-label="Search the palette"
          placeholder="Search nodes"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) =>
            key === 'Enter' && attempt(() => choices[0] && putInSelection(choices[0]))
          }
        />
      </label>
      {slot && (
        <Checkbox
          className="palette-filter row soft"
          checked={!showingAll}
          onChange={(isOn) => setShowingAll(!isOn)}
        >
          Only what fits the slot
        </Checkbox>
      )}
      <div className="palette grow scroll">
        {shown.vocabulary.types.map((type) => {
          const isOfType = (choice: Choice): boolean => choice.type === type;
          // A type that the slot rules out is only hidden: making its entries again would slow the next edit.
          const hidden = !choices.some(isOfType);
          const entries = (hidden ? found : choices).filter(isOfType).slice(0, MOST_PER_TYPE);
          return (
            <div key={type} role="group" aria-label={`${type}s`} hidden={hidden}>
              <h2 className="caption">{type}s</h2>
              {entries.map((choice) => (
                <Entry key={choice.name} {...choice} />
              ))}
            </div>
          );
        })}
        {choices.length === 0 && <p className="faint">Nothing matches.</p>}
      </div>
      <Declarations document={document} />
    </section>
  );
}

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
function Declarations({ document }: { readonly document: OpenDocument }): ReactNode {
  const declarations = inListOrder(document.shown.declarations).slice(0, MOST_LISTED);
  return (
    <section className="declarations column" aria-label="Declarations">
      <header className="row">
        <h2 className="caption grow">Declarations</h2>
        <CommandButton command={ADD_VAR} />
      </header>
      <ul className="scroll">
        {declarations.map((declaration) => (
          <DeclarationEntry key={declaration.name} document={document} declaration={declaration} />
        ))}
      </ul>
    </section>
  );
}

function DeclarationEntry({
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
          <IconButton icon={Ellipsis} label={`More for ${name}`} />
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
