import { ChevronDown, ChevronUp, Plus } from 'lucide-react';
import { memo, type ReactNode, useRef, useState } from 'react';

import { InputError, required } from '#core/errors';
import { shortNumber } from '#core/drawing/metrics';
import { isXml, type SourceDeclaration } from '#core/language/checking/document';
import { type Choice, choiceFits, keyOfChoice } from '#core/language/edits/choices';
import { choicesIn, wrap } from '#core/language/edits/gestures';
import { removeDeclaration, setParam } from '#core/language/edits/declarations';
import { type ParamPart, paramText } from '#core/language/edits/params';
import { type Group, groupsOf, isRare } from '#core/language/edits/groups';
import { matching } from '#core/language/edits/matching';
import { hasRoom } from '#core/language/edits/outline';
import { endOf, type Target } from '#core/language/edits/slots';
import { decorates } from '#core/language/edits/stacks';
import { declaredType, hasTasks } from '#core/language/program/program';

import { askToRename, goToDeclaration, NAME_COMMANDS } from '../../panes/graph/commands/names';
import { beginDrag } from '../../panes/graph/drag';
import { put, selectHoleWithin } from '../../panes/graph/insert';
import { ChoiceIcon } from '../../panes/graph/NodeIcon';
import type { OpenDocument } from '../../state/documents/document';
import {
  activeDocument,
  assertEditable,
  documentWithId,
  graphBlocked,
  perform,
  selectedSite,
} from '../../state/documents/store';
import { useSettled } from '../../state/documents/useSettled';
import { Checkbox } from '../../ui/Field';
import { Tip } from '../../ui/Tip';
import { attempt } from '../../ui/toasts';
import { type EntryActions, EntryRow } from './EntryRow';
import { PaletteList } from './PaletteList';
import { SearchBox } from './side/SearchBox';
import { TreeList } from './TreeList';
import './palette.css';

const MOST_PER_TYPE = 100;

/** A click fills the selected hole, decorates the selected task or adds to a list. It never replaces. */
function putInSelection(choice: Choice): void {
  const document = activeDocument();
  const site = selectedSite(document);
  const { fn } = choice;
  if (document && site && site.node.kind !== 'hole' && fn && decorates(fn)) {
    assertEditable(document, site);
    perform(document, (parsed) => wrap(parsed, site, fn));
    return selectHoleWithin(document.id);
  }
  let target: Target | undefined;
  if (site?.node.kind === 'hole') target = { kind: 'site', site };
  else if (site && hasRoom(site)) target = endOf(site);
  if (!document || !target)
    throw new InputError(`Drag ${choice.name} onto the graph, or select an empty slot first.`);
  put(document, target, choice);
}

/** It takes a choice's fields rather than the choice, so that an edit does not redraw every entry. */
const Entry = memo(function Entry({ alias, ...choice }: Choice & { alias?: string }): ReactNode {
  return (
    <Tip text={choice.help} side="right">
      <button
        type="button"
        className="row"
        aria-label={alias && choice.name}
        onClick={() => attempt(() => putInSelection(choice))}
        onPointerDown={(event) => beginDrag(required(activeDocument()), { choice }, event)}
      >
        <ChoiceIcon choice={choice} />
        <span className="ellipsis">{choice.name}</span>
        {alias && <span className="palette-alias faint ellipsis">“{alias}”</span>}
      </button>
    </Tip>
  );
});

interface SectionProps {
  readonly group: Group;
  /** Those that the selected slot takes. */
  readonly fitting: ReadonlySet<Choice>;
}

/** A group's everyday entries, and on request the rest. */
function Section({ group: { heading, choices }, fitting }: SectionProps): ReactNode {
  const [isWhole, setWhole] = useState(false);
  // A group that the slot rules out is only hidden: making its entries again would slow the next edit.
  const hidden = !choices.some((choice) => fitting.has(choice));
  const offered = hidden ? choices : choices.filter((choice) => fitting.has(choice));
  const rare = offered.filter(isRare).length;
  const entries = offered.filter((choice) => isWhole || !isRare(choice)).slice(0, MOST_PER_TYPE);
  return (
    <div role="group" aria-label={heading} hidden={hidden}>
      <h2 className="caption">{heading}</h2>
      {entries.map((choice) => (
        <Entry key={keyOfChoice(choice)} {...choice} />
      ))}
      {rare > 0 && (
        <button
          type="button"
          className="palette-more row faint"
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? <ChevronUp /> : <ChevronDown />}
          {isWhole ? 'Fewer' : `${rare} more`}
        </button>
      )}
    </div>
  );
}

const Choices = memo(function Choices({
  document,
}: {
  readonly document: OpenDocument;
}): ReactNode {
  const [typed, setTyped] = useState('');
  const { shown } = document;
  const site = selectedSite(document);
  const slot = site?.node.kind === 'hole' ? site.slot : undefined;
  const all = choicesIn(shown, site?.within);
  const [showingAll, setShowingAll] = useState(false);
  const choices = all.filter((choice) => !slot || showingAll || choiceFits(choice, slot));
  const isSearching = typed.trim() !== '';
  const found = isSearching ? matching(choices, typed).slice(0, MOST_PER_TYPE) : [];
  const fitting = new Set(choices);
  const tasksFirst =
    isXml(shown) || hasTasks(shown) || shown.trees.every(({ kind }) => kind === 'hole');

  return (
    <>
      <SearchBox
        label="Search the palette"
        placeholder="Search nodes"
        value={typed}
        onChange={setTyped}
        onKeyDown={({ key }) =>
          key === 'Enter' && attempt(() => found[0] && putInSelection(found[0].choice))
        }
      />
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
        {isSearching ? (
          <div role="group" aria-label="Matches" className="palette-matches">
            {found.map(({ choice, alias }) => (
              <Entry key={keyOfChoice(choice)} {...choice} alias={alias} />
            ))}
          </div>
        ) : (
          groupsOf(all, shown.vocabulary.types, tasksFirst).map((group) => (
            <Section key={group.heading} group={group} fitting={fitting} />
          ))
        )}
        {(isSearching ? found : choices).length === 0 && (
          <p className="faint">
            {isSearching ? 'Nothing matches.' : 'Click the slot to type in it.'}
          </p>
        )}
      </div>
    </>
  );
});

export function Palette({ document }: { readonly document: OpenDocument }): ReactNode {
  const { shown } = document;
  const settled = useSettled(document);
  return (
    <section className="pane" aria-label="Palette">
      <Choices document={settled} />
      {shown.xml ? <TreeList project={shown.xml} /> : <Declarations document={document} />}
    </section>
  );
}

type Param = Extract<SourceDeclaration, { kind: 'param' }>;

const ADD_VAR = { ...NAME_COMMANDS.addVar, icon: Plus };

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
  return (
    <PaletteList
      title="Declarations"
      add={ADD_VAR}
      entries={inListOrder(document.shown.declarations)}
      renderEntry={(declaration) => (
        <DeclarationEntry key={declaration.name} document={document} declaration={declaration} />
      )}
    />
  );
}

const ACTIONS: EntryActions = {
  goTo: goToDeclaration,
  menu: [
    { label: 'Rename…', edits: true, run: askToRename },
    {
      label: 'Remove',
      edits: true,
      run: (document, name) => perform(document, (parsed) => removeDeclaration(parsed, name)),
    },
  ],
};

function DeclarationEntry({
  document,
  declaration,
}: {
  readonly document: OpenDocument;
  readonly declaration: SourceDeclaration;
}): ReactNode {
  const { kind, name } = declaration;
  const type = declaredType(declaration);
  return (
    <li data-type={type}>
      <EntryRow
        name={name}
        type={type}
        icon={kind}
        title={`Go to the ${kind} ${name}`}
        figure={kind === 'param' ? shownPart(declaration, 'value') : undefined}
        actions={ACTIONS}
      />
      {kind === 'param' && <ParamSlider document={document} param={declaration} />}
    </li>
  );
}

function shownPart(param: Param, part: ParamPart): string {
  return shortNumber(paramText(param, part), param[part]);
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
      title={
        graphBlocked(document) ??
        `From ${shownPart(param, 'least')} to ${shownPart(param, 'greatest')}`
      }
      aria-valuetext={shownPart(param, 'value')}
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
