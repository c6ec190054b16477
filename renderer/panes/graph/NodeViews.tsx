import { type EdgeProps, Handle, type NodeProps } from '@xyflow/react';
import { EyeOff, Lock, Minus, Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { hiddenCount, type Row, takesMore } from '#core/drawing/cards';
import { portLabel, shownTypeOf, wordOf } from '#core/drawing/metrics';
import { required } from '#core/errors';
import { isBorrowed, lenderOf } from '#core/language/edits/borrowed';
import { isListedCase } from '#core/language/edits/cases';
import { hasMark, type Site, writtenLabel } from '#core/language/edits/outline';
import { stackTop } from '#core/language/edits/stacks';
import { INFERRED_HELP } from '#core/language/xml/models';
import { originOf } from '#core/language/xml/origins';
import { grouped } from '#core/wording';

import { useAnnotation } from '../../state/annotations';
import { activeDocument, activeIn, useDocuments } from '../../state/documents/store';
import { useLintOn } from '../text/problems';
import { ARGUMENT_COMMANDS } from './commands/arguments';
import { BORROWED_COMMANDS } from './commands/names';
import { SUBTREE_COMMANDS } from './commands/subtrees';
import { type CardNode, type NoteNode, SIDES, type SlotEdge } from './flow';
import { SiteIcon } from './NodeIcon';
import { BreakpointDot, Reading } from './Reading';
import { matchesIn, useSearch } from './search';

/* These only draw. The graph handles every pointer event, finding its node by `data-site`. */

function SiteWord({
  site,
  word = wordOf(site),
}: {
  readonly site: Site;
  readonly word?: string;
}): ReactNode {
  const found = useSearch(({ query }) => {
    const shown = query && activeDocument()?.shown;
    return shown ? matchesIn(shown, query).has(site) : false;
  });
  return (
    <>
      <SiteIcon site={site} />
      <span className="word" data-found={found}>
        {word}
      </span>
      {hasMark(site, 'off') && <EyeOff className="mark" aria-label="switched off" />}
      {hasMark(site, 'lock') && <Lock className="mark" aria-label="locked" />}
    </>
  );
}

function useSiteAttributes(site: Site): Record<string, string | number | boolean | undefined> {
  const { node, key } = site;
  const selected = useDocuments((state) => activeIn(state)?.selection === key);
  return {
    role: 'treeitem',
    id: `site-${key}`,
    'aria-label': node.kind === 'hole' ? `${wordOf(site)} hole` : writtenLabel(site),
    'aria-selected': selected,
    'data-site': key,
    'data-type': shownTypeOf(site),
    'data-kind': node.kind,
    'data-tone': useAnnotation(site)?.tone,
    'data-inferred': node.kind === 'call' && node.fn.help === INFERRED_HELP ? true : undefined,
    title:
      node.kind === 'call'
        ? node.fn.help
        : node.kind === 'hole'
          ? 'Click to fill'
          : writtenLabel(site),
  };
}

/** What the debugger and the lints have to show on a node. */
function SiteTags({ site }: { readonly site: Site }): ReactNode {
  const annotation = useAnnotation(site);
  const breaks = useDocuments((state) => activeIn(state)?.breakpoints.get(site.key));
  const lint = useLintOn(site);
  return (
    <>
      {lint && (
        <span
          className="lint"
          role="img"
          aria-label={lint.message}
          title={lint.message}
          data-severity={lint.severity}
        >
          {lint.severity === 'hint' ? 'i' : '!'}
        </span>
      )}
      {breaks && <BreakpointDot kinds={breaks} />}
      {annotation?.text && (site.node.kind !== 'literal' || annotation.detail) && (
        <Reading annotation={annotation} />
      )}
    </>
  );
}

function Pill({ site }: { readonly site: Site }): ReactNode {
  return (
    <span className="pill" data-leaf={site.children.length === 0} {...useSiteAttributes(site)}>
      {site.slot.named && <span className="port-label">{portLabel(site)}</span>}
      <SiteWord site={site} />
      <SiteTags site={site} />
      <Pills sites={site.children} />
    </span>
  );
}

function Pills({ sites, isListed }: { sites: readonly Site[]; isListed?: boolean }): ReactNode {
  if (sites.length === 0) return null;
  return (
    <span className="pills" role="group" data-listed={isListed}>
      {sites.map((site) => (
        <Pill key={site.index} site={site} />
      ))}
    </span>
  );
}

function Band({ row }: { readonly row: Row }): ReactNode {
  const { site, pills, isListed, rowHeight, off } = row;
  return (
    <div className="band" data-off={off} style={{ height: rowHeight }} {...useSiteAttributes(site)}>
      <div className="card-row">
        <SiteWord site={site} />
        {!isListed && <Pills sites={pills} />}
      </div>
      {isListed && <Pills sites={pills} isListed />}
      <SiteTags site={site} />
    </div>
  );
}

function Heading({ text, site }: { readonly text: string; readonly site: Site }): ReactNode {
  const lender = lenderOf(site);
  const ofDefine = lender ? BORROWED_COMMANDS : { argument: ARGUMENT_COMMANDS.add };
  const commands = originOf(site.node) ? { tab: SUBTREE_COMMANDS.inTab } : site.within && ofDefine;
  return (
    <span className="card-heading">
      {text}
      {lender && <span className="card-lender">from {lender}</span>}
      {commands &&
        Object.entries(commands).map(([act, { label, icon: Icon }]) => (
          <button
            key={act}
            type="button"
            data-act={act}
            tabIndex={-1}
            aria-label={label}
            title={label}
          >
            <Icon />
          </button>
        ))}
    </span>
  );
}

export const CardView = memo(function CardView({ data }: NodeProps<CardNode>): ReactNode {
  const { card, heading, direction } = data;
  const { site } = card;
  const hidden = hiddenCount(card);
  const opening = originOf(site.node)?.part === 'tree' ? 'Open in place' : 'Expand';
  return (
    <div
      className="card nopan"
      aria-expanded={hidden > 0 ? false : card.children.length > 0 || undefined}
      aria-description={isListedCase(site) ? `Case: ${card.word}` : undefined}
      data-off={card.off}
      data-borrowed={isBorrowed(site)}
      data-direction={direction}
      {...useSiteAttributes(site)}
    >
      {heading && <Heading text={heading} site={site} />}
      {card.name && <p className="card-name">{card.name}</p>}
      {card.note && (
        <p className="card-note" title={card.note}>
          {card.noteLines.join('\n')}
        </p>
      )}
      {card.bands.length > 0 && (
        <div className="bands" role="group" aria-label="Decorators">
          {card.bands.map((row, level) => (
            // oxlint-disable-next-line react/no-array-index-key -- A band's key changes with every edit above it.
            <Band key={level} row={row} />
          ))}
        </div>
      )}
      <div className="card-row">
        <SiteWord site={site} word={card.word} />
        {!card.isListed && <Pills sites={card.pills} />}
        {takesMore(site) && (
          <button
            type="button"
            className="card-add"
            data-act="add"
            tabIndex={-1}
            aria-label="Add a child"
            title="Add a child"
          >
            <Plus />
          </button>
        )}
      </div>
      {card.isListed && <Pills sites={card.pills} isListed />}
      {(hidden > 0 || card.children.length > 0) && (
        <button
          type="button"
          className="card-collapse"
          data-act="collapse"
          data-collapsed={hidden > 0}
          tabIndex={-1}
          aria-label={hidden > 0 ? opening : 'Collapse'}
          title={hidden > 0 ? opening : 'Collapse'}
        >
          {hidden > 0 ? `+${grouped(hidden)}` : <Minus />}
        </button>
      )}
      <SiteTags site={site} />
      <Handle type="target" position={SIDES[direction].into} isConnectable={false} />
      <Handle type="source" position={SIDES[direction].out} isConnectable={false} />
    </div>
  );
});

export function NoteView({ data }: NodeProps<NoteNode>): ReactNode {
  return <p className="loose-note">{data.lines.join('\n')}</p>;
}

export const EdgeView = memo(function EdgeView({ data }: EdgeProps<SlotEdge>): ReactNode {
  const { child, shape } = required(data);
  const { path, grip, text, label, anchor, isRow } = shape;
  const annotation = useAnnotation(stackTop(child.site));
  return (
    <g className="slot-edge" data-off={(child.bands[0] ?? child).off} data-tone={annotation?.tone}>
      <path d={path} />
      <g className="slot-grip nopan" data-site={child.site.key}>
        <path d={grip} />
        <text x={label.x} y={label.y} textAnchor={anchor} data-row={isRow}>
          {text}
        </text>
      </g>
    </g>
  );
});
