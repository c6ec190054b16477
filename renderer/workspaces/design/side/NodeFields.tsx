import { Plus, RotateCcw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import {
  type Attachment,
  carrierOf,
  fieldsOf,
  isAttachment,
  openAttachments,
  type PortField,
} from '#core/language/edits/inspection';
import {
  attach,
  detach,
  fieldText,
  offersFor,
  openRemappings,
  setField,
} from '#core/language/edits/gestures';
import { type Site, writtenLabel } from '#core/language/edits/outline';
import { nounFor } from '#core/language/edits/typed-values';
import { labelOf, quoted } from '#core/language/program/print';
import { TASKS } from '#core/language/vocabulary/tasks';
import type { Port, Slot } from '#core/language/vocabulary/vocabulary';
import { captionsOf } from '#core/language/xml/edits/subjects';
import { originOf } from '#core/language/xml/origins';
import { grouped } from '#core/wording';

import { Menu } from '../../../commands/controls';
import { SiteIcon } from '../../../panes/graph/NodeIcon';
import type { OpenDocument } from '../../../state/documents/document';
import { goToSite, perform, siteBlocked } from '../../../state/documents/store';
import { Button, IconButton } from '../../../ui/Button';
import { CommitField, CommitSelect } from '../../../ui/CommitField';

const MOST_FIELDS = 40;

const ATTACHMENT_LABELS: Readonly<Record<Attachment, string>> = {
  FailureIf: 'Fail if',
  SuccessIf: 'Succeed if',
  SkipIf: 'Skip if',
  While: 'Run only while',
  OnSuccess: 'On success',
  OnFailure: 'On failure',
  OnHalted: 'On a halt',
  Post: 'On success or failure',
};

interface NodeProps {
  readonly document: OpenDocument;
  readonly site: Site;
}

function asideOf(slot: Slot): string {
  if (slot.orScript) return 'condition or script';
  const noun = slot.direction ? `${slot.type} var, ${slot.direction}` : nounFor(slot);
  return noun === slot.label ? '' : noun;
}

/** One part of a stack. Only the selected part explains itself. */
export function NodeFields({
  isSelected,
  ...props
}: NodeProps & { isSelected: boolean }): ReactNode {
  const { document, site } = props;
  const { node } = site;
  const label = node.kind === 'hole' ? `Empty ${nounFor(site.slot)} slot` : writtenLabel(site);
  const fields = fieldsOf(site);
  return (
    <section className="side-section" aria-label={label} data-selected={isSelected}>
      <header className="row">
        <SiteIcon site={site} />
        <h2 className="grow ellipsis">
          <button type="button" aria-current={isSelected} onClick={() => goToSite(document, site)}>
            {label}
          </button>
        </h2>
        {isAttachment(site) && (
          <IconButton
            icon={X}
            label={`Remove ${label}`}
            blocked={siteBlocked(document, site)}
            action={() => perform(document, (parsed) => detach(parsed, site))}
          />
        )}
      </header>
      {isSelected && node.kind === 'call' && node.fn.help && (
        <p className="faint">{node.fn.help}</p>
      )}
      {node.kind === 'hole' && <p className="faint">Click it in the graph to fill it.</p>}
      {fields.slice(0, MOST_FIELDS).map((field, index) => (
        <PortInput key={field.isOptional ? field.port.label : index} {...props} field={field} />
      ))}
      {fields.length > MOST_FIELDS && (
        <p className="faint">The other {grouped(fields.length - MOST_FIELDS)} are in the graph.</p>
      )}
      {node.kind === 'call' && node.fn.remapsVars && <NewRemapping {...props} />}
    </section>
  );
}

function PortInput({ document, site, field }: NodeProps & { field: PortField }): ReactNode {
  const { port, given, isOptional } = field;
  const value = fieldText(document.shown, field);
  const blocked = siteBlocked(document, site);
  const onCommit = (typed: string): void =>
    perform(document, (parsed) => setField(parsed, site, field, typed));
  const usual = port.default === undefined ? undefined : `${port.default} (default)`;
  const isImplied = given && originOf(given.node) && !originOf(given.node)?.attribute;
  const reset = isOptional && given && !isImplied && (
    <IconButton
      icon={usual ? RotateCcw : X}
      label={usual ? `Reset ${port.label} to ${port.default}` : `Remove ${port.label}`}
      blocked={blocked}
      action={() => onCommit('')}
    />
  );
  const inXml = document.shown.xml && captionsOf(document.shown, site, field);
  const shared = {
    label: inXml?.label ?? port.label,
    hint: inXml?.hint,
    value,
    blocked,
    onCommit,
    action: reset,
  };

  const options = port.options?.map((option) => [inXml ? option : quoted(option), option] as const);
  if (options && (!given || given.outer.kind === 'text')) {
    const chosen = given && !inXml ? labelOf(given.outer) : value;
    return <CommitSelect {...shared} value={chosen} options={[['', usual ?? ''], ...options]} />;
  }
  return (
    <CommitField
      {...shared}
      aside={inXml?.aside ?? (given?.outer.type === 'script' ? 'script' : asideOf(port))}
      placeholder={usual ?? (isOptional ? 'not set' : 'empty')}
      offers={
        port.type === 'script' ? undefined : () => offersFor(document.shown, site.within, port)
      }
    />
  );
}

/** A SubTree's port is named after the variable inside that it is for. */
function NewRemapping({ document, site }: NodeProps): ReactNode {
  const [port, setPort] = useState<Port>();
  const ports = openRemappings(document.shown, site).slice(0, MOST_FIELDS);
  if (port) {
    return (
      <CommitField
        label={port.label}
        aside={port.type}
        value=""
        placeholder={
          document.shown.xml ? 'a {key} to share, or a value' : 'a var to share, or a value'
        }
        onAbandon={() => setPort(undefined)}
        onCommit={(typed) => {
          const field = { port, given: undefined, isOptional: true };
          perform(document, (parsed) => setField(parsed, site, field, typed));
          setPort(undefined);
        }}
      />
    );
  }
  const commands = ports.map((each) => ({
    id: each.label,
    label: each.label,
    run: () => setPort(each),
  }));
  const blocked =
    siteBlocked(document, site) ??
    (ports.length === 0
      ? `Every variable has a port. ${document.shown.xml ? 'Declare another below.' : 'Add another in the blackboard.'}`
      : undefined);
  const button = <Button look="quiet" icon={Plus} label="Add a port" blocked={blocked} />;
  return blocked ? (
    button
  ) : (
    <Menu groups={[commands]} align="start">
      {button}
    </Menu>
  );
}

export function NewAttachment({ document, site }: NodeProps): ReactNode {
  const [name, setName] = useState<Attachment>();
  const open = openAttachments(document.shown, site);
  if (open.length === 0 || siteBlocked(document, site)) return null;
  const test = document.shown.xml ? 'a script, such as n > 2' : 'a condition or a script';
  const slotOf = (each: Attachment): Slot => required(TASKS[each].slots[0]);
  const [conditions, scripts] = [true, false].map((isTest) =>
    (Object.keys(ATTACHMENT_LABELS) as Attachment[])
      .filter((each) => open.includes(each) && Boolean(slotOf(each).orScript) === isTest)
      .map((each) => ({
        id: each,
        label: `${ATTACHMENT_LABELS[each]}…`,
        run: () => setName(each),
      })),
  );
  return (
    <div className="side-section">
      {name ? (
        <CommitField
          label={ATTACHMENT_LABELS[name]}
          hint={TASKS[name].help}
          value=""
          placeholder={slotOf(name).orScript ? test : 'a script, such as n += 1'}
          offers={
            slotOf(name).orScript
              ? () => offersFor(document.shown, site.within, slotOf(name))
              : undefined
          }
          onAbandon={() => setName(undefined)}
          onCommit={(typed) => {
            perform(document, (parsed) => attach(parsed, site, name, typed));
            setName(undefined);
          }}
        />
      ) : (
        <Menu groups={[conditions ?? [], scripts ?? []]} align="start">
          <Button
            look="quiet"
            icon={Plus}
            label="Add a condition or script"
            hint={`Put a condition or a script on ${labelOf(carrierOf(site).node)}`}
          />
        </Menu>
      )}
    </div>
  );
}
