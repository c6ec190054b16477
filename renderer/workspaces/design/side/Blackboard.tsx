import { ChevronDown, ChevronRight, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { overviewOf } from '#core/language/assist/overview';
import { type Site, writtenLabel } from '#core/language/edits/outline';
import { type Access, isUsed, type Variable, variablesOf } from '#core/language/edits/variables';
import { UNTYPED } from '#core/language/vocabulary/vocabulary';
import { grouped } from '#core/wording';

import { CommandButton } from '../../../commands/controls';
import { LiveVar } from '../../../panes/debugger/Vars';
import { NAME_COMMANDS } from '../../../panes/graph/commands/names';
import { NodeIcon } from '../../../panes/graph/NodeIcon';
import type { OpenDocument } from '../../../state/documents/document';
import { goToSite } from '../../../state/documents/store';
import { Empty } from '../../../ui/notices';
import { firstValueOf, VarFields } from './DeclarationFields';
import { SearchBox } from './SearchBox';

const ADD_VAR = { ...NAME_COMMANDS.addVar, icon: Plus };
const MOST_VARIABLES = 100;
const MOST_USERS = 30;

const HEADINGS: Readonly<Record<Access, string>> = {
  writes: 'Written by',
  reads: 'Read by',
  forgets: 'Forgotten by',
  shares: 'Shared by',
};

/** Each variable of a file, with the nodes that use it. One at a time is opened to be changed. */
export function Blackboard({ document }: { readonly document: OpenDocument }): ReactNode {
  const [filter, setFilter] = useState('');
  /** `key` is the name that it was opened under, so that a rename does not take the focus away. */
  const [opened, setOpened] = useState<{ name: string; key: string }>();
  const all = variablesOf(document.shown);
  const wanted = filter.trim().toLowerCase();
  const found = all.filter(
    ({ name }) => name === opened?.name || name.toLowerCase().includes(wanted),
  );

  const { xml } = document.shown;
  if (all.length === 0) {
    return (
      <section className="pane" aria-label="Blackboard">
        <Empty
          title="There are no variables"
          advice={
            xml
              ? 'Type a {key} in a port, or name one in a script.'
              : 'A var keeps a value from turn to turn, such as where an enemy was seen.'
          }
        >
          {!xml && <CommandButton command={ADD_VAR} look="plain" />}
        </Empty>
      </section>
    );
  }
  return (
    <section className="pane" aria-label="Blackboard">
      <SearchBox label="Filter the variables" value={filter} onChange={setFilter}>
        {!xml && <CommandButton command={ADD_VAR} />}
      </SearchBox>
      <ul className="grow scroll side-form">
        {found.slice(0, MOST_VARIABLES).map((variable) => {
          const { name, declaration } = variable;
          const isOpen = name === opened?.name;
          const type = declaration?.type ?? UNTYPED;
          const first = declaration && firstValueOf(document.shown, declaration);
          return (
            <li
              key={isOpen ? opened.key : name === opened?.key ? `new ${name}` : name}
              className="side-section"
              aria-label={name}
            >
              <button
                type="button"
                className="row variable-head"
                aria-expanded={isOpen}
                title={isOpen ? undefined : `Change ${name}`}
                onClick={() => setOpened(isOpen ? undefined : { name, key: name })}
              >
                <NodeIcon type={type} name="var" />
                <strong className="ellipsis">{name}</strong>
                <span className="grow faint ellipsis">
                  {declaration ? type : !xml && "script's key"}
                  {first && ` = ${first}`}
                </span>
                {isOpen ? <ChevronDown className="faint" /> : <ChevronRight className="faint" />}
              </button>
              {isOpen && (
                <VarFields
                  document={document}
                  variable={variable}
                  onRenamed={(to) => setOpened({ ...opened, name: to })}
                />
              )}
              <Users document={document} variable={variable} />
            </li>
          );
        })}
        {found.length === 0 && <li className="side-section faint">Nothing matches.</li>}
        {found.length > MOST_VARIABLES && (
          <li className="side-section faint">
            Filter to find the other {grouped(found.length - MOST_VARIABLES)}.
          </li>
        )}
      </ul>
    </section>
  );
}

function Users({ document, variable }: { document: OpenDocument; variable: Variable }): ReactNode {
  if (!isUsed(variable)) return <p className="faint">Nothing uses it.</p>;
  const { users } = variable;
  return (
    <dl className="variable-users">
      <LiveVar name={variable.name} />
      {(Object.keys(HEADINGS) as Access[]).map((access) => {
        const sites = [...users[access]];
        // That nothing writes or reads it is worth seeing, unless a SubTree may.
        const isNotable = (access === 'writes' || access === 'reads') && users.shares.size === 0;
        if (sites.length === 0 && !isNotable) return null;
        return (
          <div key={access}>
            <dt className="faint">{HEADINGS[access]}</dt>
            <dd>
              {sites.slice(0, MOST_USERS).map((site) => (
                <UserLink key={site.key} document={document} site={site} />
              ))}
              {sites.length === 0 && <span className="faint">nothing</span>}
              {sites.length > MOST_USERS && (
                <span className="faint">and {grouped(sites.length - MOST_USERS)} more</span>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** A node by its function, and by the nearest name at or above it. */
function UserLink({ document, site }: { document: OpenDocument; site: Site }): ReactNode {
  let row = overviewOf(document.shown).rowOf(site);
  while (row && !row.name) row = row.parent;
  return (
    <button
      type="button"
      className="ellipsis"
      aria-current={document.selection === site.key}
      onClick={() => goToSite(document, site)}
    >
      {writtenLabel(site)}
      {row && <span className="faint"> in {row.name}</span>}
    </button>
  );
}
