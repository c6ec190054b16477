import { Search } from 'lucide-react';
import { memo, type ReactNode, useMemo, useState } from 'react';

import { InputError, required } from '#core/errors';
import { type Choice, choiceFits, choicesIn } from '#core/language/edits/choices';
import { isList } from '#core/language/edits/outline';
import type { Target } from '#core/language/edits/slots';

import type { OpenDocument } from '../../documents/document';
import { activeDocument } from '../../documents/store';
import { Tip } from '../../ui/Tip';
import { attempt } from '../../ui/toasts';
import { beginDrag } from '../drag/drag';
import { endOf, put } from '../graph/filling';
import { matching } from '../graph/picker';
import { selectedSite } from '../graph/selection';
import { ChoiceIcon } from '../NodeIcon';
import { Declarations } from './Declarations';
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
        <label className="palette-filter row soft">
          <input
            type="checkbox"
            checked={!showingAll}
            onChange={({ target }) => setShowingAll(!target.checked)}
          />
          Only what fits the slot
        </label>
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
